package responses

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// The types of items.
const (
	typeReasoning = "reasoning"
	typeMessage   = "message"
	typeCall      = "function_call"
	typeResult    = "function_call_output"
)

// paragraphBreak parts the messages of one reply, and the parts of its reasoning.
const paragraphBreak = "\n\n"

// replay is the stored form of llm.Reply.Replay: a reply's items in order, without the text and the calls that the log has anyway.
type replay struct {
	Model string     `json:"model"`
	Items []keptItem `json:"responses_items"`
}

type keptItem struct {
	Type string `json:"type"`
	ID   string `json:"id,omitempty"`

	Phase string `json:"phase,omitempty"`
	// Bytes is a message's share of the text.
	Bytes int `json:"bytes,omitempty"`

	Summary   []part `json:"summary,omitzero"`
	Content   []part `json:"content,omitempty"`
	Encrypted string `json:"encrypted_content,omitempty"`
}

type part struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// canGoBack is false for a bare id, which the provider would look up in a store that was not kept.
func (k keptItem) canGoBack() bool { return k.Encrypted != "" || len(k.Content) > 0 }

// readReplay is empty for what another API or model wrote.
func readReplay(stored json.RawMessage, model string) (kept replay) {
	if json.Unmarshal(stored, &kept) != nil || kept.Model != model {
		return replay{}
	}
	return kept
}

// turn gives an assistant message's items. OpenAI checks that items with ids come
// with their neighbours, so the turn goes back either as it came or with no ids at all.
func (r replay) turn(message llm.Message) []any {
	if items, exact := r.asItCame(message); exact {
		return items
	}
	var items []any
	text := wireItem{Type: typeMessage, Role: llm.RoleAssistant, Content: message.Text}
	for _, item := range r.Items {
		if item.Type == typeMessage {
			text.Phase = item.Phase
		} else if item.ID = ""; item.canGoBack() {
			items = append(items, item)
		}
	}
	if !wire.IsBlank(message.Text) || len(message.Calls) == 0 {
		items = append(items, text)
	}
	for _, call := range message.Calls {
		items = append(items, callItem("", call))
	}
	return items
}

// asItCame fails if the message has changed since, or if an item can't go back.
func (r replay) asItCame(message llm.Message) (items []any, exact bool) {
	text, calls := message.Text, message.Calls
	for _, item := range r.Items {
		switch {
		case item.Type == typeReasoning && item.canGoBack():
			items = append(items, item)
		case item.Type == typeCall && len(calls) > 0:
			items, calls = append(items, callItem(item.ID, calls[0])), calls[1:]
		case item.Type == typeMessage && item.Bytes > 0 && item.Bytes <= len(text) && utf8.ValidString(text[:item.Bytes]):
			content := []wireBlock{{Type: "output_text", Text: text[:item.Bytes], Annotations: []struct{}{}}}
			items = append(items, wireItem{Type: typeMessage, ID: item.ID, Role: llm.RoleAssistant, Status: "completed", Phase: item.Phase, Content: content})
			text = strings.TrimPrefix(text[item.Bytes:], paragraphBreak)
		default:
			return nil, false
		}
	}
	return items, len(items) > 0 && text == "" && len(calls) == 0 && r.Items[len(r.Items)-1].Type != typeReasoning
}

func callItem(id string, call event.ToolCall) wireItem {
	return wireItem{Type: typeCall, ID: id, CallID: call.ID, Name: call.Name, Arguments: call.Arguments}
}

// stored is nil if the text and the calls say it all.
func (r replay) stored() json.RawMessage {
	if !slices.ContainsFunc(r.Items, func(item keptItem) bool { return item.Phase != "" || item.canGoBack() }) {
		return nil
	}
	data, _ := wire.AppendJSON(nil, r) // it holds only strings and numbers
	return data
}
