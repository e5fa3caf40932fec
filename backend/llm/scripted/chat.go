package scripted

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// chatAPI is Chat Completions as OpenRouter serves it, with the rules of the strictest providers.
type chatAPI struct{}

func (chatAPI) key(header http.Header) string {
	if key, isBearer := strings.CutPrefix(header.Get("Authorization"), "Bearer "); isBearer {
		return key
	}
	return ""
}

func (chatAPI) failure(status int, message string) Reply { return failure(status, message) }

func (chatAPI) readField(r *Request, name string, value gjson.Result, reader *messageReader) (err error) {
	switch name {
	case "tools":
		var tools []struct{ Function Tool }
		err = json.Unmarshal([]byte(value.Raw), &tools)
		for _, tool := range tools {
			r.Tools = append(r.Tools, tool.Function)
		}
	case "messages":
		err = r.readMessages(value, reader, decodeChatMessage)
	}
	return err
}

func (chatAPI) check(r *Request, window int, reasoned map[string]bool) (string, error) {
	if err := r.check(window); err != nil {
		return "", err
	}
	return checkReasoning(*r, reasoned)
}

type wireMessage struct {
	Role    string     `json:"role"`
	Content wireBlocks `json:"content"`
	CallID  string     `json:"tool_call_id"`
	Calls   []struct {
		ID       string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
	CacheControl *struct{}                          `json:"cache_control"`
	Details      []struct{ Text, Signature string } `json:"reasoning_details"`
}

type wireBlock struct {
	Text         string                `json:"text"`
	Image        *struct{ URL string } `json:"image_url"`
	CacheControl *struct{}             `json:"cache_control"`
}

// wireBlocks reads content that is a string or a list of blocks.
type wireBlocks []wireBlock

func (b *wireBlocks) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]wireBlock)(b))
	}
	var text string
	err := json.Unmarshal(data, &text)
	if text != "" {
		*b = wireBlocks{{Text: text}}
	}
	return err
}

func decodeChatMessage(raw []byte) ([]Message, error) {
	var w wireMessage
	if err := json.Unmarshal(raw, &w); err != nil {
		return nil, err
	}
	message := Message{Role: w.Role, CallID: w.CallID}
	if w.CacheControl != nil {
		message.cacheMarks++
	}
	for _, block := range w.Content {
		message.Text += block.Text
		message.emptyBlock = message.emptyBlock || block.Text == "" && block.Image == nil
		if block.Image != nil && w.Role != "user" {
			return nil, errors.New("Image URLs are only allowed for messages with role 'user'.")
		} else if block.Image != nil {
			if err := message.addImageURL(block.Image.URL); err != nil {
				return nil, err
			}
		}
		if block.CacheControl != nil {
			message.cacheMarks++
		}
	}
	for _, call := range w.Calls {
		message.Calls = append(message.Calls, Call{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
	}
	// A block that was not put together from its pieces loses its signature here.
	for _, detail := range w.Details {
		message.Reasoning += detail.Text
	}
	if len(w.Details) > 0 {
		message.signature = w.Details[0].Signature
	}
	message.fault = checkContent(message)
	return []Message{message}, nil
}
