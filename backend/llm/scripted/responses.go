package scripted

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// responsesAPI is OpenAI's Responses API with nothing stored.
type responsesAPI struct{}

// reasoningShown is what a request asks to see of the reasoning.
type reasoningShown struct{ encrypted, summary bool }

func (responsesAPI) key(header http.Header) string { return chatAPI{}.key(header) }

func (responsesAPI) failure(status int, message string) Reply {
	return Reply{Status: status, Body: mustMarshal(object{"error": object{"message": message, "type": "invalid_request_error", "param": nil, "code": nil}})}
}

var responsesFields = []string{
	"model", "stream", "store", "include", "reasoning", "temperature", "max_output_tokens", "tools", "tool_choice", "parallel_tool_calls",
	"input", "instructions", "text", "metadata", "prompt_cache_key", "prompt_cache_options", "prompt_cache_retention",
}

func (responsesAPI) readField(r *Request, name string, value gjson.Result, reader *messageReader) error {
	const leastOutput, longestCacheKey = 16, 64
	switch {
	case !slices.Contains(responsesFields, name):
		return fmt.Errorf("Unknown parameter: '%s'.", name)
	case name == "max_output_tokens" && value.Int() < leastOutput:
		return fmt.Errorf("Invalid 'max_output_tokens': integer below minimum value. Expected a value >= %d.", leastOutput)
	case name == "prompt_cache_key" && len(value.Str) > longestCacheKey:
		return errors.New("Invalid 'prompt_cache_key': string too long.")
	case name == "instructions":
		system := Message{Role: "system", Text: value.Str}
		reader.seal(&system)
		r.Messages = slices.Insert(r.Messages, 0, system)
	case name == "include":
		r.shows.encrypted = strings.Contains(value.Raw, `"reasoning.encrypted_content"`)
	case name == "reasoning":
		r.shows.summary = value.Get("summary").Str != ""
	case name == "tools":
		for i, tool := range value.Array() {
			if !tool.Get("name").Exists() {
				return fmt.Errorf("Missing required parameter: 'tools[%d].name'.", i)
			}
			if tool.Get("strict").Type != gjson.False {
				return fmt.Errorf("tools[%d]: without strict set to false, optional arguments would arrive filled in", i)
			}
		}
		return json.Unmarshal([]byte(value.Raw), &r.Tools)
	case name == "input":
		if err := r.readMessages(value, reader, decodeResponsesItem); err != nil {
			return err
		}
		return r.joinTurns(reader)
	}
	return nil
}

type responsesItem struct {
	Type, ID, Role, Phase string
	Content, Output       json.RawMessage
	CallID                string `json:"call_id"`
	Name, Arguments       string
	Summary               []struct{ Text string }
	Encrypted             string `json:"encrypted_content"`
}

// decodeResponsesItem gives an assistant's turn in parts, which joinTurns puts together.
func decodeResponsesItem(raw []byte) ([]Message, error) {
	var item responsesItem
	err := json.Unmarshal(raw, &item)
	if err != nil {
		return nil, err
	}
	message := Message{Role: "assistant", itemID: item.ID}
	switch item.Type {
	case "message", "":
		message.Role = strings.Replace(item.Role, "developer", "system", 1)
		err = message.addResponsesContent(gjson.ParseBytes(item.Content))
		if strings.HasPrefix(item.ID, "msg_") && item.Phase == "" {
			err = fmt.Errorf("the message '%s' must be sent back with its phase", item.ID)
		}
	case "function_call":
		message.Calls = []Call{{ID: item.CallID, Name: item.Name, Arguments: item.Arguments}}
	case "function_call_output":
		message.Role, message.CallID = "tool", item.CallID
		err = message.addResponsesContent(gjson.ParseBytes(item.Output))
	case "reasoning":
		message.Reasoning, message.signature, err = item.decrypt()
		return []Message{message}, err
	default:
		err = fmt.Errorf("Invalid value: '%s' is no type of item.", item.Type)
	}
	message.fault = checkContent(message)
	return []Message{message}, err
}

func (m *Message) addResponsesContent(content gjson.Result) error {
	if !content.IsArray() {
		m.Text = content.Str
		return nil
	}
	for _, block := range content.Array() {
		switch kind := block.Get("type").Str; {
		case kind == "input_image" && m.Role != "assistant":
			if err := m.addImageURL(block.Get("image_url").Str); err != nil {
				return err
			}
		case kind == "input_text" && m.Role != "assistant", kind == "output_text" && m.Role == "assistant":
			m.Text += block.Get("text").Str
		default:
			return fmt.Errorf("Invalid value: '%s' is no content for the role %s.", kind, m.Role)
		}
		if block.Get("cache_control").Exists() {
			return errors.New("Unknown parameter: 'input.content.cache_control'.")
		}
		if block.Get("prompt_cache_breakpoint").Exists() {
			m.cacheMarks++
		}
	}
	return nil
}

func (responsesAPI) check(r *Request, window int, _ map[string]bool) (string, error) {
	if gjson.GetBytes(r.Raw, "store").Type != gjson.False {
		return "", errors.New("this server keeps nothing: set store to false")
	}
	if err := r.check(window); err != nil {
		return "", err
	}
	// OpenAI binds reasoning to the model only, and goes on without it.
	for _, message := range r.Messages {
		if message.signature != "" && message.signature != r.Model {
			return "", errUnverified
		}
	}
	return "", nil
}
