package anthropic

import (
	"encoding/json"
	"slices"
	"unicode/utf8"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// replay is the stored form of llm.Reply.Replay: the order of a reply's blocks, with its thinking.
// Text and calls have only their places, since the prompt decides what becomes of them.
type replay struct {
	Model  string `json:"anthropic_model"`
	Blocks []kept `json:"anthropic_blocks"`
}

type kept struct {
	Type string `json:"type"`
	// Length is that of a text block, in bytes.
	Length int `json:"length,omitempty"`
	thought
}

// thought is the content of a thinking or a redacted_thinking block. An empty Thinking is sent too.
type thought struct {
	Thinking  *string `json:"thinking,omitempty"`
	Signature *string `json:"signature,omitempty"`
	Data      *string `json:"data,omitempty"`
}

func (t thought) isThought() bool { return t != thought{} }

func readReplay(data json.RawMessage) (r replay) {
	if json.Unmarshal(data, &r) != nil {
		return replay{}
	}
	return r
}

// replayed is empty for a message that another API or model wrote.
func (c *client) replayed(message llm.Message) []kept {
	if r := readReplay(message.Replay); r.Model == c.Config.Model {
		return r.Blocks
	}
	return nil
}

func (c *client) replayOf(blocks []kept) json.RawMessage {
	if !slices.ContainsFunc(blocks, kept.isThought) {
		return nil
	}
	data, _ := wire.AppendJSON(nil, replay{c.Config.Model, blocks}) // it holds only strings and numbers
	return data
}

// restore puts a reply's blocks back in their order. A text that no longer fits its places goes whole into the first.
func restore(message llm.Message, places []kept) (blocks []block) {
	text, calls, length := message.Text, message.Calls, 0
	for _, place := range places {
		length += place.Length
	}
	for _, place := range places {
		switch {
		case place.isThought():
			blocks = append(blocks, block{Type: place.Type, thought: place.thought})
		case place.Type == "text":
			end := place.Length
			if length != len(message.Text) || end < 0 || end >= len(text) || !utf8.RuneStart(text[end]) {
				end = len(text)
			}
			blocks, text = appendText(blocks, text[:end]), text[end:]
		case len(calls) > 0:
			blocks, calls = append(blocks, useOf(calls[0])), calls[1:]
		}
	}
	blocks = appendText(blocks, text)
	for _, call := range calls {
		blocks = append(blocks, useOf(call))
	}
	return blocks
}

func useOf(call event.ToolCall) block {
	return block{Type: "tool_use", ID: legalID(call.ID), Name: call.Name, Input: objectOr(call.Arguments, "{}")}
}
