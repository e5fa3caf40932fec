package openai

import (
	"fmt"
	"strings"

	"transom/backend/llm"
	"transom/backend/llm/wire"
)

type wireMessage struct {
	Role    llm.Role `json:"role"`
	CallID  string   `json:"tool_call_id,omitempty"`
	Content any      `json:"content"` // a string, a list of blocks, or null
	reasoningFields
	Calls []wireCall `json:"tool_calls,omitempty"`
}

type wireBlock struct {
	Type         string `json:"type"`
	Text         string `json:"text"`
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

func (d dialect) message(message llm.Message, marked bool) (wireMessage, error) {
	encoded := wireMessage{Role: message.Role, CallID: d.callID(message.CallID)}
	if len(message.Calls) == 0 || !isBlank(message.Text+message.Transient) {
		encoded.Content = d.content(message.Text, message.Transient, marked)
	}
	if message.Role != llm.RoleAssistant {
		return encoded, nil
	}
	var kept replay
	if len(message.Replay) > 0 {
		if err := wire.DecodeJSON(message.Replay, &kept); err != nil {
			return encoded, fmt.Errorf("read its stored reasoning: %w", err)
		}
	}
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
	return encoded, nil
}

// content is a plain string, which every server takes, unless it must carry a cache mark.
func (d dialect) content(text, transient string, marked bool) any {
	if !marked || d.mark == noMark || isBlank(text) {
		if text == "" || transient == "" {
			return text + transient
		}
		return text + "\n\n" + transient
	}
	blocks := []wireBlock{{Type: "text", Text: text}}
	if d.mark == markBreakpoint {
		blocks[0].Breakpoint = object{"mode": "explicit"}
	} else {
		blocks[0].CacheControl = object{"type": "ephemeral"}
	}
	if !isBlank(transient) {
		blocks = append(blocks, wireBlock{Type: "text", Text: transient})
	}
	return blocks
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
