package anthropic

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"transom/backend/llm"
	"transom/backend/llm/wire"
)

const (
	// A cache_control mark finds an earlier entry only within this many blocks before it.
	markLookBack = 20
	// filler stands in for a message with nothing in it, since a blank block is refused.
	filler     = "(empty)"
	idAlphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
)

// placement is what a segment depends on besides its message. A message joins the
// one before it if both are on one side, as the results of a reply's calls must.
type placement struct{ first, joins, marked bool }

type cacheControl struct {
	Type string `json:"type"`
	TTL  string `json:"ttl,omitempty"`
}

// block is any block of a request.
type block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	Source    *imageSource    `json:"source,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
	Content   any             `json:"content,omitempty"` // a string or a list of blocks
	thought
	Mark *cacheControl `json:"cache_control,omitempty"`
}

type imageSource struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      string `json:"data"`
}

type wireTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"input_schema"`
	Mark        *cacheControl   `json:"cache_control,omitempty"`
}

// Encode returns the head, one segment for each message, and the closing.
func (c *client) Encode(request llm.Request) (llm.Body, error) {
	messages := request.Messages
	parameters, err := wire.AppendJSON(nil, c.parameters(messages))
	if err != nil {
		return nil, fmt.Errorf("encode the parameters: %w", err)
	}
	closing, bridge := "],"+string(parameters[1:]), bridgeMark(messages)
	if len(messages) > 0 {
		closing = "]}" + closing
	}
	return c.segments.Encode(request, wire.Layout[placement]{
		Head: func() ([]byte, error) { return c.encodeHead(request) },
		Place: func(i int) placement {
			return placement{first: i == 0, joins: i > 0 && sideOf(messages[i-1]) == sideOf(messages[i]), marked: i == len(messages)-1 || i == bridge}
		},
		Message: c.encodeMessage,
		Closing: closing,
	})
}

func sideOf(message llm.Message) llm.Role {
	if message.Role == llm.RoleAssistant {
		return llm.RoleAssistant
	}
	return llm.RoleUser
}

// bridgeMark is the message that ended the previous request, or -1 if the last mark will find that entry by itself.
func bridgeMark(messages []llm.Message) int {
	for i, message := range slices.Backward(messages) {
		if message.Role != llm.RoleAssistant {
			continue
		}
		blocks := max(1+len(message.Calls), len(readReplay(message.Replay).Blocks))
		for _, later := range messages[i+1:] {
			blocks += 1 + len(later.Images)
		}
		if blocks >= markLookBack {
			return i - 1
		}
		break
	}
	return -1
}

func (c *client) mark() *cacheControl {
	switch {
	case c.Omits(omitMarks):
		return nil
	case c.Config.LongCache && !c.Omits(omitTTL):
		return &cacheControl{"ephemeral", "1h"}
	}
	return &cacheControl{Type: "ephemeral"}
}

// encodeHead marks the system prompt, which is cached with the tools before it.
func (c *client) encodeHead(request llm.Request) ([]byte, error) {
	fields := struct {
		Model  string     `json:"model"`
		Stream bool       `json:"stream"`
		Tools  []wireTool `json:"tools,omitempty"`
		System []block    `json:"system,omitempty"`
	}{Model: c.Config.Model, Stream: true, System: appendText(nil, request.System)}
	for _, tool := range request.Tools {
		fields.Tools = append(fields.Tools, wireTool{Name: tool.Name, Description: tool.Description, Schema: objectOr(string(tool.Parameters), `{"type":"object"}`)})
	}
	if fields.System != nil {
		fields.System[0].Mark = c.mark()
	} else if fields.Tools != nil {
		fields.Tools[len(fields.Tools)-1].Mark = c.mark()
	}
	head, err := wire.AppendJSON(nil, fields)
	return append(bytes.TrimSuffix(head, []byte("}")), `,"messages":[`...), err
}

// encodeMessage leaves its list of blocks open, so that its bytes do not depend on what follows.
func (c *client) encodeMessage(message llm.Message, at placement) ([]byte, error) {
	blocks, err := c.blocksOf(message)
	if err != nil {
		return nil, err
	}
	if len(blocks) == 0 || blocks[len(blocks)-1].isThought() {
		blocks = appendText(blocks, filler)
	}
	if at.marked {
		blocks[len(blocks)-1].Mark = c.mark()
	}
	list, err := wire.AppendJSON(nil, appendText(blocks, message.Transient))
	if err != nil {
		return nil, err
	}
	opening := `{"role":"` + string(sideOf(message)) + `","content":[`
	if at.joins {
		opening = ","
	} else if !at.first {
		opening = "]}," + opening
	}
	return append([]byte(opening), list[1:len(list)-1]...), nil
}

func (c *client) blocksOf(message llm.Message) (blocks []block, err error) {
	if message.Role == llm.RoleAssistant {
		return restore(message, c.replayed(message)), nil
	}
	for _, image := range message.Images {
		data, err := c.segments.Base64(image, c.Config.LoadImage)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, block{Type: "image", Source: &imageSource{"base64", image.MediaType, data}})
	}
	if blocks = appendText(blocks, message.Text); message.Role == llm.RoleUser {
		return blocks, nil
	}
	result := block{Type: "tool_result", ToolUseID: legalID(message.CallID), Content: message.Text}
	if len(message.Images) > 0 {
		result.Content = blocks
	} else if blocks == nil {
		result.Content = filler
	}
	return []block{result}, nil
}

func appendText(blocks []block, text string) []block {
	if wire.IsBlank(text) {
		return blocks
	}
	return append(blocks, block{Type: "text", Text: text})
}

// legalID is the same for a call and for its result.
func legalID(id string) string {
	if id != "" && strings.Trim(id, idAlphabet) == "" {
		return id
	}
	return fmt.Sprintf("toolu_%.12x", sha256.Sum256([]byte(id)))
}

func objectOr(text, fallback string) json.RawMessage {
	if text = strings.TrimSpace(wire.ValidText(text)); !strings.HasPrefix(text, "{") || !json.Valid([]byte(text)) {
		text = ""
	}
	return json.RawMessage(cmp.Or(text, fallback))
}
