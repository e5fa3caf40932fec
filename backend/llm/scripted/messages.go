package scripted

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const leastThinkingBudget = 1024

// messagesAPI is Anthropic's Messages. A message with several results is recorded as one message for each.
type messagesAPI struct{}

func (messagesAPI) key(header http.Header) string { return header.Get("X-Api-Key") }

func (messagesAPI) failure(status int, message string) Reply {
	kind := map[int]string{http.StatusUnauthorized: "authentication_error", http.StatusRequestEntityTooLarge: "request_too_large"}[status]
	return Reply{Status: status, Body: mustMarshal(object{"type": "error", "error": object{"type": cmp.Or(kind, "invalid_request_error"), "message": message}})}
}

func (messagesAPI) readField(r *Request, name string, value gjson.Result, reader *messageReader) error {
	switch name {
	case "tools":
		for i, tool := range value.Array() {
			schema := tool.Get("input_schema")
			if schema.Get("type").Str != "object" {
				return fmt.Errorf("tools.%d.input_schema.type: Input should be 'object'", i)
			}
			r.Tools = append(r.Tools, Tool{tool.Get("name").Str, tool.Get("description").Str, json.RawMessage(schema.Raw)})
		}
	case "system":
		system, err := reader.read("anthropic system", value.Raw, func(raw []byte) ([]Message, error) { return decodeBlocks("system", gjson.ParseBytes(raw)) })
		r.Messages = slices.Concat(system, r.Messages)
		return err
	case "messages":
		return r.readMessages(value, reader, decodeAnthropicMessage)
	case "model", "stream", "max_tokens", "temperature", "thinking", "output_config", "metadata", "tool_choice", "stop_sequences", "top_p", "top_k":
	default:
		return fmt.Errorf("%s: Extra inputs are not permitted", name)
	}
	return nil
}

func decodeAnthropicMessage(raw []byte) ([]Message, error) {
	role := gjson.GetBytes(raw, "role").Str
	if role != "user" && role != "assistant" {
		return nil, fmt.Errorf("Unexpected role %q", role)
	}
	return decodeBlocks(role, gjson.GetBytes(raw, "content"))
}

func decodeBlocks(role string, content gjson.Result) ([]Message, error) {
	messages := []Message{{Role: role, Text: content.Str}}
	var blocks []gjson.Result
	if content.IsArray() {
		blocks = content.Get(`#(type)#`).Array()
	}
	for i, block := range blocks {
		last := &messages[len(messages)-1]
		switch kind := block.Get("type").Str; {
		case kind == "text":
			last.Text += block.Get("text").Str
			last.emptyBlock = last.emptyBlock || strings.TrimSpace(block.Get("text").Str) == ""
		case kind == "image" && role == "user":
			if err := last.addImage(block.Get("source.media_type").Str, block.Get("source.data").Str); err != nil {
				return nil, err
			}
		case kind == "tool_result" && role == "user":
			if i == 0 {
				messages = nil
			} else if blocks[i-1].Get("type").Str != kind {
				return nil, errors.New("tool_result blocks must come first in their message")
			}
			result, err := decodeBlocks(role, block.Get("content"))
			if err != nil {
				return nil, err
			}
			result[0].Role, result[0].CallID, result[0].continues = "tool", block.Get("tool_use_id").Str, i > 0
			messages = append(messages, result[0])
		case kind == "tool_use" && role == "assistant":
			last.Calls = append(last.Calls, Call{ID: block.Get("id").Str, Name: block.Get("name").Str, Arguments: block.Get("input").Raw})
		case kind == "thinking" && role == "assistant":
			if !isIntactThinking(blocks, i) {
				return nil, errors.New("`thinking` blocks cannot be modified, moved, marked, or be the final block")
			}
			last.Reasoning, last.signature = block.Get("thinking").Str, block.Get("signature").Str
		default:
			return nil, fmt.Errorf("a block of type %q can't be in a message of the %s", kind, role)
		}
		if block.Get("cache_control").Exists() {
			messages[len(messages)-1].cacheMarks++
		}
	}
	for i := range messages {
		messages[i].fault = checkContent(messages[i])
	}
	return messages, nil
}

// isIntactThinking knows that this server thinks once, at the start of a reply.
func isIntactThinking(blocks []gjson.Result, i int) bool {
	return i == 0 && len(blocks) > 1 && blocks[i].Get("thinking").Exists() && !blocks[i].Get("cache_control").Exists()
}

func (messagesAPI) check(r *Request, window int, reasoned map[string]bool) (string, error) {
	if r.Header.Get("Anthropic-Version") == "" {
		return "", errors.New("anthropic-version: header is required")
	}
	if size := sumTokens(r.units); window > 0 && size > window {
		return "", fmt.Errorf("prompt is too long: %d tokens > %d maximum", size, window)
	}
	marks := len(gjson.Get(r.toolsJSON, "#.cache_control").Array())
	for i, message := range r.Messages {
		if marks += message.cacheMarks; message.Role == "tool" && !message.continues && i > 0 && r.Messages[i-1].Role == "tool" {
			return "", fmt.Errorf("messages[%d]: every tool_result must be in the message directly after its tool_use", i)
		}
	}
	if marks > maxCacheMarks {
		return "", fmt.Errorf("A maximum of %d blocks with cache_control may be provided. Found %d.", maxCacheMarks, marks)
	}
	if err := cmp.Or(r.check(0), checkThinking(r)); err != nil {
		return "", err
	}
	return checkReasoning(*r, reasoned)
}

func checkThinking(r *Request) error {
	fields := gjson.GetBytes(r.Raw, "{max_tokens,temperature,thinking}")
	limit, kind, budget := fields.Get("max_tokens").Int(), fields.Get("thinking.type").Str, fields.Get("thinking.budget_tokens").Int()
	temperature := fields.Get("temperature")
	switch {
	case limit <= 0:
		return errors.New("max_tokens: Field required")
	case temperature.Float() > 1:
		return errors.New("temperature: range: 0..1")
	case (kind == "enabled" || kind == "adaptive") && temperature.Exists() && temperature.Float() != 1:
		return errors.New("`temperature` may only be set to 1 when thinking is enabled")
	case kind != "enabled":
		return nil
	case budget < leastThinkingBudget || budget >= limit:
		return errors.New("`thinking.budget_tokens` must be at least 1024 and less than `max_tokens`")
	}
	for i := len(r.Messages) - 1; i > 0 && r.Messages[i].Role != "user"; i-- {
		if r.Messages[i-1].Role == "user" && r.Messages[i].signature == "" {
			return fmt.Errorf("messages[%d]: Expected `thinking` or `redacted_thinking`. When `thinking` is enabled, a final `assistant` message must start with a thinking block", i)
		}
	}
	return nil
}
