package prompt

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"transom/backend/event"
	"transom/backend/tag"
)

// The tools whose calls or results the history treats apart.
const (
	readTool     = "file_read"
	writeTool    = "file_write"
	compressTool = "compress_history"
	askTool      = "report_to_user"
)

const (
	dropped = "dropped"
	// Below this size a stub would save too little.
	minReducedTokens = 60
	// A snip takes arguments longer than the first, and a drop those longer than the second.
	longArgument, shortArgument = 200, 12
	// What a harsh snip leaves of a user's message.
	excerptTokens = 1000
)

func stub(how, what string, id int64) string {
	return fmt.Sprintf("[%s: %s; history_recall id %d]", how, tag.Escape(what), id)
}

func (s *Standing) reduceResult(block Block) Block {
	if how, _ := s.reduction(block.EventID); how != "" {
		return block.reduced(how, stub(how, block.Label, block.EventID))
	}
	return block
}

func (s *Standing) reduceMessage(block Block) Block {
	switch how, harsh := s.reduction(block.EventID); {
	case !harsh:
		return block
	case how == dropped:
		return block.reduced(how, stub(how, "a message that the user took out", block.EventID))
	default:
		return block.reduced(how, excerpt(block.Text, excerptTokens, block.EventID))
	}
}

// excerpt keeps the two ends of a text that has more than the given tokens.
func excerpt(text string, tokens int, id int64) string {
	whole := EstimateTokens(text)
	if whole <= tokens {
		return text
	}
	head := len(text) * tokens / whole / 2
	tail := len(text) - head
	for !utf8.RuneStart(text[head]) {
		head--
	}
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return text[:head] + "\n" + stub("snipped", fmt.Sprintf("%d bytes of this message", tail-head), id) + "\n" + text[tail:]
}

func (s *Standing) reduceReply(e entry) entry {
	how, harsh := s.reduction(e.id())
	if how == dropped && e.block.Text != "" || harsh && e.block.Tokens >= minReducedTokens {
		e.block = e.block.reduced(how, stub(how, "your reply", e.id()))
	}
	for i, call := range e.calls {
		reason := how
		// The archive holds this summary, or one that took its place. One that is only being tried has no id yet.
		if call.Name == compressTool && s.Archive != nil && (s.Archive.EventID > e.id() || s.Archive.EventID == 0) && !s.Pinned[e.id()] {
			reason = "snipped"
		} else if how == "" || !harsh && call.Name != writeTool {
			continue
		}
		if call.Arguments = withStubs(call.Arguments, reason, e.id()); call != e.calls[i] {
			e.calls, e.callBlocks = slices.Clone(e.calls), slices.Clone(e.callBlocks)
			e.calls[i], e.callBlocks[i] = call, callBlock(e.id(), call)
			e.callBlocks[i].Reduced = reason
		}
	}
	return e
}

// withStubs replaces the long values among a call's arguments.
func withStubs(arguments, how string, id int64) string {
	longest := longArgument
	if how == dropped {
		longest = shortArgument
	}
	var object map[string]json.RawMessage
	if len(arguments) < longest || json.Unmarshal([]byte(arguments), &object) != nil {
		return arguments
	}
	changed := false
	for name, value := range object {
		if len(value) > longest && name != "path" {
			object[name], _ = json.Marshal(stub(how, fmt.Sprintf("%d bytes", len(value)), id))
			changed = true
		}
	}
	var shortened strings.Builder
	encoder := json.NewEncoder(&shortened)
	encoder.SetEscapeHTML(false)
	if !changed || encoder.Encode(object) != nil {
		return arguments
	}
	return strings.TrimSpace(shortened.String())
}

func callBlock(eventID int64, call event.ToolCall) Block {
	block := Block{Kind: BlockMessage, Label: "Call to " + call.Name, EventID: eventID, Text: call.Arguments}
	if path := pathOf(call); path != "" {
		block.Label += " on " + path
	}
	return block.measured(callFraming)
}

func pathOf(call event.ToolCall) string {
	var arguments struct{ Path string }
	_ = json.Unmarshal([]byte(call.Arguments), &arguments) // a label can do without
	return arguments.Path
}
