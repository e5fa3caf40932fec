package openai

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/llm/wire"
)

// reasoningFields go back to a server under the names by which they came.
type reasoningFields struct {
	Reasoning        string   `json:"reasoning,omitempty"`
	ReasoningContent *string  `json:"reasoning_content,omitempty"`
	Details          []object `json:"reasoning_details,omitempty"`
	ThinkingBlocks   []object `json:"thinking_blocks,omitempty"`
}

// replay is the stored form of llm.Reply.Replay.
type replay struct {
	reasoningFields
	// CallExtras holds Gemini's signatures by position, since a call's id may be rewritten.
	CallExtras map[int]object `json:"call_extras,omitempty"`
	// Model wrote it. Older logs don't say.
	Model string `json:"model,omitempty"`
}

// readReplay is empty for what another API or model wrote.
func readReplay(stored json.RawMessage, model string) (kept replay) {
	if len(stored) == 0 || wire.DecodeJSON(stored, &kept) != nil || kept.Model != "" && kept.Model != model {
		return replay{}
	}
	return kept
}

// reasoning gathers a reply's reasoning in whichever fields it arrives.
type reasoning struct {
	text      strings.Builder
	textField string
	details   blockList
	thinking  blockList
}

// add returns the new readable text, and the number of bytes that it kept.
func (r *reasoning) add(delta gjson.Result) (text string, size int) {
	detailText, detailSize := r.details.add(delta.Get("reasoning_details"))
	thinkingText, thinkingSize := r.thinking.add(delta.Get("thinking_blocks"))
	text = detailText + thinkingText
	// Servers repeat the same text in several fields.
	for _, field := range []string{"reasoning_content", "reasoning"} {
		if plain := delta.Get(field).Str; plain != "" {
			text, r.textField = plain, field
			break
		}
	}
	r.text.WriteString(text)
	return text, max(len(text), detailSize+thinkingSize)
}

func (r *reasoning) replay(model string, callExtras map[int]object) json.RawMessage {
	kept := replay{reasoningFields{Details: r.details.merged(), ThinkingBlocks: r.thinking.merged()}, callExtras, model}
	switch {
	case kept.Details != nil || kept.ThinkingBlocks != nil: // the blocks hold the text
	case r.textField == "reasoning_content":
		kept.ReasoningContent = new(r.text.String())
	case r.textField == "reasoning":
		kept.Reasoning = r.text.String()
	case len(callExtras) == 0:
		return nil
	}
	data, _ := wire.AppendJSON(nil, kept) // it holds only decoded JSON
	return data
}

// blockList puts streamed blocks back together, since a signature covers a whole block.
type blockList []*block

type block struct {
	fields    object
	textField string
	text      strings.Builder
}

func (l *blockList) add(pieces gjson.Result) (text string, size int) {
	for _, piece := range pieces.Array() {
		var fields object
		if wire.DecodeJSON([]byte(piece.Raw), &fields) != nil || fields == nil {
			continue
		}
		field, part := readableField(fields)
		if len(*l) == 0 || !(*l)[len(*l)-1].continuesWith(fields, part) {
			*l = append(*l, &block{fields: object{}})
			size += len(piece.Raw)
		}
		size += (*l)[len(*l)-1].extend(fields, field, part)
		text += part
	}
	return text, size
}

func readableField(fields object) (name, text string) {
	for _, name := range []string{"text", "summary", "thinking"} {
		if text, ok := fields[name].(string); ok {
			return name, text
		}
	}
	return "", ""
}

func (b *block) continuesWith(piece object, text string) bool {
	if piece["data"] != nil { // encrypted blocks arrive whole
		return false
	}
	if !isUnset(b.fields["signature"]) && (text != "" || !isUnset(piece["signature"])) {
		return false
	}
	for _, name := range []string{"type", "index", "id"} {
		if !isUnset(piece[name]) && !isUnset(b.fields[name]) && !sameScalar(piece[name], b.fields[name]) {
			return false
		}
	}
	return true
}

func (b *block) extend(piece object, textField, text string) (size int) {
	if textField != "" {
		b.textField = textField
		b.text.WriteString(text)
	}
	for name, value := range piece {
		if isUnset(b.fields[name]) {
			b.fields[name] = value
		}
	}
	signature, _ := piece["signature"].(string)
	return len(text) + len(signature)
}

func (l blockList) merged() (blocks []object) {
	for _, b := range l {
		if b.textField != "" {
			b.fields[b.textField] = b.text.String()
		}
		blocks = append(blocks, b.fields)
	}
	return blocks
}

func isUnset(value any) bool { return value == nil || value == "" }

func sameScalar(a, b any) bool {
	switch a.(type) {
	case string, json.Number:
		return a == b
	}
	return false
}
