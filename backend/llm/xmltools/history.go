package xmltools

import (
	"encoding/json"
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/tag"
)

// turn is a message as it is sent, with the neighbouring messages of one side that it was made from.
type turn struct {
	llm.Message
	sources []llm.Message
	// segment is the turn in a transcript, which depends on the separator before it.
	segment   []byte
	separator string
}

// follow brings the turns up to date, and renders only those that changed.
func (p *provider) follow(messages []llm.Message) {
	var calls []event.ToolCall
	count := 0
	for ; len(messages) > 0; count++ {
		size, byModel := 1, messages[0].Role == llm.RoleAssistant
		for size < len(messages) && byModel == (messages[size].Role == llm.RoleAssistant) {
			size++
		}
		if count == len(p.turns) || !slices.EqualFunc(p.turns[count].sources, messages[:size], llm.Message.Equal) {
			p.turns = append(p.turns[:count], p.newTurn(messages[:size], calls))
		}
		calls, messages = messages[size-1].Calls, messages[size:]
	}
	p.turns = p.turns[:count]
}

// newTurn takes the calls that the results among sources answer.
func (p *provider) newTurn(sources []llm.Message, calls []event.ToolCall) turn {
	t := turn{Message: llm.Message{Role: llm.RoleUser}, sources: slices.Clone(sources)}
	var texts []string
	for i, source := range sources {
		t.sources[i].Calls, t.sources[i].Images = slices.Clone(source.Calls), slices.Clone(source.Images)
		text := tag.EscapeCalls(source.Text)
		switch source.Role {
		case llm.RoleAssistant:
			t.Role = llm.RoleAssistant
			text, t.Replay = p.recall(source)
		case llm.RoleTool:
			name := "unknown"
			if at := slices.IndexFunc(calls, func(call event.ToolCall) bool { return call.ID == source.CallID }); at >= 0 {
				name = calls[at].Name
			}
			text = fmt.Sprintf("<function_result name=%q>\n%s\n</function_result>", tag.EscapeCalls(name), text)
		}
		texts = append(texts, t.Transient, text)
		t.Transient, t.Images = tag.EscapeCalls(source.Transient), append(t.Images, source.Images...)
	}
	t.Text = paragraphs(texts...)
	return t
}

// recall returns a reply's text with its calls, and what the wrapped provider wanted back with it.
func (p *provider) recall(reply llm.Message) (string, json.RawMessage) {
	var kept replay
	if json.Unmarshal(reply.Replay, &kept) == nil && kept.Written != "" {
		return kept.Written, kept.Inner
	}
	return p.tools.render(reply.Text, reply.Calls), reply.Replay
}
