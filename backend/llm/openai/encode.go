package openai

import (
	"bytes"
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// A cache_control mark finds an earlier entry only within this many blocks before it.
const markLookBack = 20

// encoder keeps the segments of the last request, so that a step encodes only what is new.
type encoder struct {
	config  llm.Config
	dialect dialect

	segments wire.Segments[placement]
}

// placement is what a segment depends on besides its message.
type placement struct{ first, marked bool }

// Encode returns the head, one segment for each message, and the closing.
func (e *encoder) Encode(request llm.Request) (llm.Body, error) {
	bridge := e.bridgeMark(request.Messages)
	return e.segments.Encode(request, wire.Layout[placement]{
		Head: func() ([]byte, error) { return e.encodeHead(request) },
		Place: func(i int) placement {
			return placement{
				first:  i == 0 && request.System == "",
				marked: e.dialect.mark != noMark && (i == len(request.Messages)-1 || i == bridge),
			}
		},
		Message: e.encodeMessage,
		Closing: "]}",
	})
}

func (e *encoder) encodeMessage(message llm.Message, at placement) ([]byte, error) {
	encoded, err := e.dialect.message(message, at.marked)
	if err != nil {
		return nil, err
	}
	if at.first {
		return wire.AppendJSON(nil, encoded)
	}
	return wire.AppendJSON([]byte(","), encoded)
}

// bridgeMark is the message that ended the previous request, or -1 if the last
// mark will find that entry by itself. OpenAI matches only at breakpoints.
func (e *encoder) bridgeMark(messages []llm.Message) int {
	const reasoningAndText = 2
	for i, message := range slices.Backward(messages) {
		if message.Role != llm.RoleAssistant {
			continue
		}
		if e.dialect.mark == markBreakpoint || reasoningAndText+2*len(message.Calls) >= markLookBack {
			return i - 1
		}
		break
	}
	return -1
}

type wireHead struct {
	Model               string     `json:"model"`
	Stream              bool       `json:"stream"`
	StreamOptions       object     `json:"stream_options,omitempty"`
	Temperature         *float64   `json:"temperature,omitempty"`
	MaxTokens           int        `json:"max_tokens,omitempty"`
	MaxCompletionTokens int        `json:"max_completion_tokens,omitempty"`
	ReasoningEffort     string     `json:"reasoning_effort,omitempty"`
	SessionID           string     `json:"session_id,omitempty"`
	PromptCacheKey      string     `json:"prompt_cache_key,omitempty"`
	PromptCacheOptions  object     `json:"prompt_cache_options,omitempty"`
	Tools               []wireTool `json:"tools,omitempty"`
}

type wireTool struct {
	Type     string         `json:"type"`
	Function event.ToolSpec `json:"function"`
}

func (e *encoder) encodeHead(request llm.Request) ([]byte, error) {
	head, err := wire.AppendJSON(nil, e.fields(request.Tools))
	if err != nil {
		return nil, err
	}
	head = append(bytes.TrimSuffix(head, []byte("}")), `,"messages":[`...)
	if request.System == "" {
		return head, nil
	}
	return wire.AppendJSON(head, wireMessage{Role: "system", Content: e.dialect.content(request.System, "", true)})
}

func (e *encoder) fields(tools []event.ToolSpec) wireHead {
	config, d := e.config, e.dialect
	head := wireHead{Model: config.Model, Stream: true, Temperature: config.Temperature}
	if d.openAIFields {
		head.MaxCompletionTokens, head.PromptCacheKey = config.MaxTokens, config.Session
	} else {
		head.MaxTokens = config.MaxTokens
	}
	if !d.noStreamOptions {
		head.StreamOptions = object{"include_usage": true}
	}
	if d.sessionID {
		head.SessionID = config.Session
	}
	if d.mark == markBreakpoint {
		head.PromptCacheOptions = object{"mode": "explicit"}
	}
	if d.noToolsIfThinking && len(tools) > 0 {
		head.ReasoningEffort = "none"
	}
	for _, tool := range tools {
		head.Tools = append(head.Tools, wireTool{"function", tool})
	}
	return head
}

type object = map[string]any
