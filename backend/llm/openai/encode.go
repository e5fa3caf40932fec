package openai

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
)

// A cache_control mark finds an earlier entry only within this many blocks before it.
const markLookBack = 20

// encoder keeps the segments of the last request, so that a step encodes only what is new.
type encoder struct {
	config  llm.Config
	dialect dialect

	system   string
	tools    []event.ToolSpec
	head     []byte
	messages []encodedMessage
}

type encodedMessage struct {
	source    llm.Message
	placement placement
	segment   []byte
}

// placement is what a segment depends on besides its message.
type placement struct{ first, marked bool }

// Encode returns the head, one segment for each message, and the closing.
func (e *encoder) Encode(request llm.Request) (llm.Body, error) {
	if e.head == nil || e.system != request.System || !slices.EqualFunc(e.tools, request.Tools, sameTool) {
		head, err := e.encodeHead(request)
		if err != nil {
			return nil, fmt.Errorf("encode the tools: %w", err)
		}
		e.head, e.system, e.tools = head, request.System, slices.Clone(request.Tools)
	}
	body := append(make(llm.Body, 0, len(request.Messages)+2), e.head)
	bridge := e.bridgeMark(request.Messages)
	for i, message := range request.Messages {
		segment, err := e.segment(i, message, placement{
			first:  i == 0 && request.System == "",
			marked: e.dialect.mark != noMark && (i == len(request.Messages)-1 || i == bridge),
		})
		if err != nil {
			return nil, fmt.Errorf("encode message %d: %w", i+1, err)
		}
		body = append(body, segment)
	}
	e.messages = slices.Delete(e.messages, len(request.Messages), len(e.messages))
	return append(body, []byte("]}")), nil
}

func (e *encoder) segment(i int, message llm.Message, at placement) ([]byte, error) {
	if i == len(e.messages) {
		e.messages = append(e.messages, encodedMessage{})
	} else if kept := e.messages[i]; kept.segment != nil && kept.placement == at && sameMessage(kept.source, message) {
		return kept.segment, nil
	}
	wire, err := e.dialect.message(message, at.marked)
	if err != nil {
		return nil, err
	}
	separator := []byte(",")
	if at.first {
		separator = nil
	}
	segment, err := appendJSON(separator, wire)
	message.Calls, message.Replay = slices.Clone(message.Calls), slices.Clone(message.Replay)
	e.messages[i] = encodedMessage{message, at, segment}
	return segment, err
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
	head, err := appendJSON(nil, e.fields(request.Tools))
	if err != nil {
		return nil, err
	}
	head = append(bytes.TrimSuffix(head, []byte("}")), `,"messages":[`...)
	if request.System == "" {
		return head, nil
	}
	return appendJSON(head, wireMessage{Role: "system", Content: e.dialect.content(request.System, "", true)})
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

func sameTool(a, b event.ToolSpec) bool {
	return a.Name == b.Name && a.Description == b.Description && bytes.Equal(a.Parameters, b.Parameters)
}

func sameMessage(a, b llm.Message) bool {
	return a.Role == b.Role && a.Text == b.Text && a.Transient == b.Transient && a.CallID == b.CallID &&
		slices.Equal(a.Calls, b.Calls) && bytes.Equal(a.Replay, b.Replay)
}

type object = map[string]any

// appendJSON leaves HTML unescaped, so that a stored request reads as the model reads it.
func appendJSON(prefix []byte, value any) ([]byte, error) {
	buffer := bytes.NewBuffer(prefix)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return slices.Clip(bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))), nil
}

// decodeJSON keeps numbers as they were written.
func decodeJSON(data []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(target)
}
