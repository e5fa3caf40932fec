package openai

import (
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

type wireMessage struct {
	Role    llm.Role `json:"role"`
	CallID  string   `json:"tool_call_id,omitempty"`
	Content any      `json:"content"` // a string, a list of blocks, or null
	reasoningFields
	Calls        []wireCall `json:"tool_calls,omitempty"`
	CacheControl object     `json:"cache_control,omitempty"`
}

type wireBlock struct {
	Type         string `json:"type"`
	Text         string `json:"text,omitempty"`
	Image        object `json:"image_url,omitempty"`
	CacheControl object `json:"cache_control,omitempty"`
	Breakpoint   object `json:"prompt_cache_breakpoint,omitempty"`
}

type wireCall struct {
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function wireFunction `json:"function"`
	Extra    object       `json:"extra_content,omitempty"`
}

type wireFunction struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

func (e *encoder) message(message llm.Message, marked bool) (encoded wireMessage, err error) {
	d := e.dialect
	encoded = wireMessage{Role: message.Role, CallID: d.callID(message.CallID)}
	if marked && d.mark == markGateway && message.Role == llm.RoleTool {
		encoded.CacheControl, marked = d.cacheControl(), false
	}
	if len(message.Calls) == 0 || !wire.IsBlank(message.Text+message.Transient) {
		encoded.Content, err = e.content(message, marked)
	}
	if message.Role != llm.RoleAssistant {
		return encoded, err
	}
	kept := readReplay(message.Replay, e.Config.Model)
	encoded.reasoningFields = kept.reasoningFields
	if d.alwaysReasoningContent && encoded.ReasoningContent == nil {
		encoded.ReasoningContent = new("")
	}
	for i, call := range message.Calls {
		encoded.Calls = append(encoded.Calls, wireCall{d.callID(call.ID), "function", wireFunction{call.Name, call.Arguments}, kept.CallExtras[i]})
	}
	if d.signedCalls && len(encoded.Calls) > 0 && encoded.Calls[0].Extra == nil {
		encoded.Calls[0].Extra = object{"google": object{"thought_signature": "skip_thought_signature_validator"}}
	}
	return encoded, err
}

// content is a plain string, which every server takes, unless it must carry an image or a cache mark.
func (e *encoder) content(message llm.Message, marked bool) (any, error) {
	if len(message.Images) == 0 && (!marked || wire.IsBlank(message.Text)) {
		return wire.WithTransient(message), nil
	}
	var blocks []wireBlock
	for _, image := range message.Images {
		address, err := e.segments.DataURL(image, e.Config.LoadImage)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, wireBlock{Type: "image_url", Image: object{"url": address}})
	}
	if !wire.IsBlank(message.Text) {
		blocks = append(blocks, wireBlock{Type: "text", Text: message.Text})
	}
	if last := &blocks[len(blocks)-1]; marked && e.dialect.mark == markBreakpoint {
		last.Breakpoint = object{"mode": "explicit"}
	} else if marked {
		last.CacheControl = e.dialect.cacheControl()
	}
	if !wire.IsBlank(message.Transient) {
		blocks = append(blocks, wireBlock{Type: "text", Text: message.Transient})
	}
	return blocks, nil
}
