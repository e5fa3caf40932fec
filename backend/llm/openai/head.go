package openai

import (
	"bytes"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// Breakpoints are OpenAI's cache marks. They go with prompt_cache_options, which without them turns the cache off.
var Breakpoints = wire.Parameter{Name: "prompt_cache_breakpoint", Words: []string{"prompt_cache_breakpoint", "prompt_cache_options"}}

// optional is what a request can do without. Either name of the token limit stands in for the other.
var optional = []wire.Parameter{
	{Name: "temperature"},
	{Name: "effort", Marker: `"reasoning_effort":`, Words: []string{"reasoning", "effort", "think"}},
	{Name: "effort", Marker: `"reasoning":{`, Words: []string{"reasoning", "effort", "think"}},
	{Name: "effort", Marker: `"thinking":{`, Words: []string{"thinking"}},
	{Name: "stream_options", Words: []string{"stream_options", "include_usage"}},
	{Name: "max_tokens", OwnValue: true},
	{Name: "max_completion_tokens", OwnValue: true},
	{Name: "ttl", Words: []string{".ttl", "'ttl'", `"ttl"`, " ttl"}},
	{Name: "cache_control", Words: []string{"cache_control", "cachepoint", "prompt caching", "content must be a string"}},
	Breakpoints,
	{Name: "prompt_cache_key"},
	{Name: "prompt_cache_retention"},
	{Name: "session_id"},
}

type wireHead struct {
	Model                string     `json:"model"`
	Stream               bool       `json:"stream"`
	StreamOptions        object     `json:"stream_options,omitempty"`
	Temperature          *float64   `json:"temperature,omitempty"`
	MaxTokens            int        `json:"max_tokens,omitempty"`
	MaxCompletionTokens  int        `json:"max_completion_tokens,omitempty"`
	ReasoningEffort      string     `json:"reasoning_effort,omitempty"`
	Reasoning            object     `json:"reasoning,omitempty"`
	Thinking             object     `json:"thinking,omitempty"`
	SessionID            string     `json:"session_id,omitempty"`
	PromptCacheKey       string     `json:"prompt_cache_key,omitempty"`
	PromptCacheOptions   object     `json:"prompt_cache_options,omitempty"`
	PromptCacheRetention string     `json:"prompt_cache_retention,omitempty"`
	Tools                []wireTool `json:"tools,omitempty"`
}

type wireTool struct {
	Type     string         `json:"type"`
	Function event.ToolSpec `json:"function"`
}

func (e *encoder) encodeHead(request llm.Request) ([]byte, error) {
	fields := wireHead{Model: e.Config.Model, Stream: true, Temperature: e.Config.Temperature}
	for _, tool := range request.Tools {
		fields.Tools = append(fields.Tools, wireTool{"function", tool})
	}
	if !e.dialect.noStreamOptions && !e.Omits("stream_options") {
		fields.StreamOptions = object{"include_usage": true}
	}
	e.setLimit(&fields)
	e.setEffort(&fields)
	e.setCaching(&fields)
	head, err := wire.AppendJSON(nil, fields)
	if err != nil {
		return nil, err
	}
	head = append(bytes.TrimSuffix(head, []byte("}")), `,"messages":[`...)
	if request.System == "" {
		return head, nil
	}
	system, err := e.message(llm.Message{Role: "system", Text: request.System}, e.dialect.mark != noMark)
	if err != nil {
		return nil, err
	}
	return wire.AppendJSON(head, system)
}

func (e *encoder) setLimit(head *wireHead) {
	switch hasOld, hasNew := !e.Omits("max_tokens"), !e.Omits("max_completion_tokens"); {
	case hasNew && (e.dialect.openAIFields || !hasOld):
		head.MaxCompletionTokens = e.Config.MaxTokens
	case hasOld:
		head.MaxTokens = e.Config.MaxTokens
	}
}

func (e *encoder) setEffort(head *wireHead) {
	switch effort, form := e.Config.Effort, e.dialect.effort; {
	case e.dialect.noToolsIfThinking && len(head.Tools) > 0 && !e.Omits("effort"):
		head.ReasoningEffort = "none"
	case effort == "":
	case form == effortObject:
		head.Reasoning = object{"effort": effort}
	case form == effortOrSwitch && effort == "none":
		head.Thinking = object{"type": "disabled"}
	case form == effortUpToHigh && effort == "xhigh":
		head.ReasoningEffort = "high"
	default:
		head.ReasoningEffort = effort
	}
}

func (e *encoder) setCaching(head *wireHead) {
	d := e.dialect
	if d.sessionID && !e.Omits("session_id") {
		head.SessionID = e.Config.Session
	}
	if d.openAIFields && !e.Omits("prompt_cache_key") {
		head.PromptCacheKey = e.Config.Session
	}
	if d.mark == markBreakpoint {
		head.PromptCacheOptions = object{"mode": "explicit"}
	} else if d.openAIFields && e.Config.LongCache && !e.Omits("prompt_cache_retention") {
		head.PromptCacheRetention = "24h"
	}
}
