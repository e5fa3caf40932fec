package anthropic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// implausibleTokens keeps a server's nonsense out of the sums.
const implausibleTokens = 1e9

// replyBuilder gathers the events of one reply. It passes over kinds that it does not know, as the API asks.
type replyBuilder struct {
	*wire.Draft
	client  *client
	blocks  []*growing
	byIndex map[int64]*growing
	stop    string
	// freshTokens is the input that was neither read from the cache nor written to it.
	freshTokens int
	reasoned    bool
}

// growing is a block as its deltas arrive. Its content is text, thinking or arguments.
type growing struct {
	kind               string
	start              gjson.Result
	content, signature strings.Builder
}

func (b *replyBuilder) ReadWhole(message gjson.Result) error {
	if !message.Get("content").IsArray() {
		return b.client.NotAnAPI("JSON that is not a message")
	}
	b.readMessage(message)
	return nil
}

func (b *replyBuilder) ReadEvent(e gjson.Result) error {
	switch e.Get("type").Str {
	case "message_start":
		b.readMessage(e.Get("message"))
	case "content_block_start":
		b.begin(e.Get("index").Int(), e.Get("content_block"))
	case "content_block_delta":
		index, delta := e.Get("index").Int(), e.Get("delta")
		if b.byIndex[index] == nil && delta.Get("type").Str == "text_delta" {
			b.begin(index, gjson.Parse(`{"type":"text"}`))
		}
		if block := b.byIndex[index]; block != nil {
			b.extend(block, delta)
		}
	case "message_delta":
		b.readUsage(e.Get("usage"))
		b.stop = cmp.Or(e.Get("delta.stop_reason").Str, b.stop)
		b.Finished = b.stop != ""
	case "message_stop":
		b.Finished, b.Ended = true, true
	}
	return nil
}

func (b *replyBuilder) readMessage(message gjson.Result) {
	b.readUsage(message.Get("usage"))
	b.stop = message.Get("stop_reason").Str
	for i, block := range message.Get("content").Array() {
		b.begin(int64(i), block)
	}
}

func (b *replyBuilder) begin(index int64, start gjson.Result) {
	if b.byIndex == nil {
		b.byIndex = map[int64]*growing{}
	}
	block := &growing{kind: start.Get("type").Str, start: start}
	b.blocks, b.byIndex[index] = append(b.blocks, block), block
	b.Grow(len(start.Raw))
	if block.kind == "tool_use" {
		b.AddCall(start.Get("name").Str)
	}
	b.extend(block, start)
}

func (b *replyBuilder) extend(block *growing, delta gjson.Result) {
	var piece string
	switch block.kind {
	case "text":
		piece = wire.ValidText(delta.Get("text").Str)
		b.AddText(piece)
	case "thinking":
		if piece = delta.Get("thinking").Str; piece != "" && block.content.Len() == 0 && b.reasoned {
			b.AddReasoning("\n\n")
		}
		b.reasoned = b.reasoned || piece != ""
		b.AddReasoning(piece)
		signature := delta.Get("signature").Str
		block.signature.WriteString(signature)
		b.Grow(len(signature))
	case "tool_use":
		piece = delta.Get("partial_json").Str
		b.Grow(len(piece))
	}
	block.content.WriteString(piece)
}

// readUsage takes running totals, of which an event may repeat any or none.
func (b *replyBuilder) readUsage(usage gjson.Result) {
	u := &b.Usage
	for path, total := range map[string]*int{
		"input_tokens": &b.freshTokens, "cache_read_input_tokens": &u.CachedTokens, "cache_creation_input_tokens": &u.CacheWriteTokens,
		"output_tokens": &u.OutputTokens, "output_tokens_details.thinking_tokens": &u.ReasoningTokens,
	} {
		*total = cmp.Or(countOf(usage.Get(path)), *total)
	}
	u.InputTokens = b.freshTokens + u.CachedTokens + u.CacheWriteTokens
}

func countOf(value gjson.Result) int {
	if count := value.Float(); count > 0 && count < implausibleTokens {
		return int(count)
	}
	return 0
}

func (b *replyBuilder) Complete() llm.Reply {
	reply := b.Partial()
	var places []kept
	for _, block := range b.blocks {
		place, content := kept{Type: block.kind}, block.content.String()
		switch block.kind {
		case "text":
			place.Length = len(content)
		case "tool_use":
			reply.Calls = append(reply.Calls, event.ToolCall{
				ID: block.start.Get("id").Str, Name: wire.ValidText(block.start.Get("name").Str),
				Arguments: wire.ValidText(cmp.Or(content, block.start.Get("input").Raw, "{}")),
			})
		case "thinking":
			// Claude refuses thinking that was cut off before its signature. Other makers sign nothing, and want it back.
			if block.signature.Len() == 0 && b.client.generation > 0 {
				continue
			}
			place.thought = thought{Thinking: &content, Signature: new(block.signature.String())}
		case "redacted_thinking":
			place.Data = new(block.start.Get("data").Str)
		default:
			continue
		}
		places = append(places, place)
	}
	reply.Replay, reply.Finish = b.client.replayOf(places), event.FinishStop
	switch {
	case b.stop == "refusal":
		reply.Finish = event.FinishFiltered
	// A paused turn is unfinished, like one at the limit, but its calls are whole.
	case slices.Contains([]string{"max_tokens", "model_context_window_exceeded"}, b.stop), b.stop == "pause_turn" && len(reply.Calls) == 0:
		reply.Finish = event.FinishLength
	}
	return reply
}
