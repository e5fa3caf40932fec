package responses

import (
	"slices"

	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// placement is what a segment depends on besides its message.
type placement struct{ first, marked bool }

// wireItem is a message, a call or a call's result.
type wireItem struct {
	Type      string   `json:"type"`
	ID        string   `json:"id,omitempty"`
	Role      llm.Role `json:"role,omitempty"`
	Status    string   `json:"status,omitempty"`
	Phase     string   `json:"phase,omitempty"`
	Content   any      `json:"content,omitempty"` // a string or a list of blocks, as is Output
	CallID    string   `json:"call_id,omitempty"`
	Name      string   `json:"name,omitempty"`
	Arguments string   `json:"arguments,omitempty"`
	Output    any      `json:"output,omitempty"`
}

type wireBlock struct {
	Type        string       `json:"type"`
	Text        string       `json:"text,omitempty"`
	Annotations []struct{}   `json:"annotations,omitzero"`
	ImageURL    string       `json:"image_url,omitempty"`
	Detail      string       `json:"detail,omitempty"`
	Breakpoint  cacheOptions `json:"prompt_cache_breakpoint,omitzero"`
}

// Encode returns the head, one segment for each message, and the closing.
func (c *client) Encode(request llm.Request) (llm.Body, error) {
	// The cache matches only at breakpoints, so the end of the previous request keeps its own.
	previousEnd := -1
	for i, message := range slices.Backward(request.Messages) {
		if message.Role == llm.RoleAssistant {
			previousEnd = i - 1
			break
		}
	}
	return c.segments.Encode(request, wire.Layout[placement]{
		Head: func() ([]byte, error) { return c.encodeHead(request) },
		Place: func(i int) placement {
			return placement{first: i == 0 && request.System == "", marked: c.breakpoints && (i == len(request.Messages)-1 || i == previousEnd)}
		},
		Message: c.encodeMessage,
		Closing: "]}",
	})
}

func (c *client) encodeMessage(message llm.Message, at placement) (segment []byte, err error) {
	items, err := c.items(message, at.marked)
	if err != nil {
		return nil, err
	}
	for i, item := range items {
		if i > 0 || !at.first {
			segment = append(segment, ',')
		}
		if segment, err = wire.AppendJSON(segment, item); err != nil {
			return nil, err
		}
	}
	return segment, nil
}

func (c *client) items(message llm.Message, marked bool) ([]any, error) {
	if message.Role == llm.RoleAssistant {
		return readReplay(message.Replay, c.Config.Model).turn(message), nil
	}
	content, err := c.content(message, marked)
	if message.Role == llm.RoleTool {
		return []any{wireItem{Type: typeResult, CallID: message.CallID, Output: content}}, err
	}
	return []any{wireItem{Type: typeMessage, Role: message.Role, Content: content}}, err
}

// content is a plain string, which every server takes, unless it must carry an image or a breakpoint.
func (c *client) content(message llm.Message, marked bool) (any, error) {
	if len(message.Images) == 0 && (!marked || wire.IsBlank(message.Text)) {
		return wire.WithTransient(message), nil
	}
	var blocks []wireBlock
	for _, image := range message.Images {
		address, err := c.segments.DataURL(image, c.Config.LoadImage)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, wireBlock{Type: "input_image", ImageURL: address, Detail: "auto"})
	}
	if !wire.IsBlank(message.Text) {
		blocks = append(blocks, wireBlock{Type: "input_text", Text: message.Text})
	}
	if marked {
		blocks[len(blocks)-1].Breakpoint.Mode = "explicit"
	}
	if !wire.IsBlank(message.Transient) {
		blocks = append(blocks, wireBlock{Type: "input_text", Text: message.Transient})
	}
	return blocks, nil
}
