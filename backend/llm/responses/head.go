package responses

import (
	"bytes"
	"strings"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/openai"
	"transom/backend/llm/wire"
)

// optional is what a request can do without. "store" is not among it: left out, it would be true.
var optional = []wire.Parameter{
	{Name: "temperature"},
	{Name: "reasoning.summary", Marker: `"summary":"`, Words: []string{"reasoning.summary", "summaries", "'summary'", `"summary"`}},
	{Name: "include", Words: []string{"'include'", `"include"`, "include[", "encrypted"}},
	{Name: "effort", Words: []string{"effort", "reasoning", "think"}},
	{Name: "reasoning", Marker: `"reasoning":{`},
	{Name: "max_output_tokens", OwnValue: true},
	{Name: "ttl", Words: []string{".ttl", "'ttl'", `"ttl"`, "'12h'"}},
	openai.Breakpoints,
	{Name: "prompt_cache_key"},
	{Name: "prompt_cache_retention"},
}

type wireHead struct {
	Model                string        `json:"model"`
	Stream               bool          `json:"stream"`
	Store                bool          `json:"store"`
	Include              []string      `json:"include,omitempty"`
	Reasoning            wireReasoning `json:"reasoning,omitzero"`
	Temperature          *float64      `json:"temperature,omitempty"`
	MaxOutputTokens      int           `json:"max_output_tokens,omitempty"`
	PromptCacheKey       string        `json:"prompt_cache_key,omitempty"`
	PromptCacheOptions   cacheOptions  `json:"prompt_cache_options,omitzero"`
	PromptCacheRetention string        `json:"prompt_cache_retention,omitempty"`
	Tools                []wireTool    `json:"tools,omitempty"`
}

type wireReasoning struct {
	Effort  string `json:"effort,omitempty"`
	Summary string `json:"summary,omitempty"`
}

type cacheOptions struct {
	Mode string `json:"mode"`
	TTL  string `json:"ttl,omitempty"`
}

type wireTool struct {
	Type string `json:"type"`
	event.ToolSpec
	// Strict is false, or optional arguments would arrive as "" and 0.
	Strict bool `json:"strict"`
}

func (c *client) encodeHead(request llm.Request) ([]byte, error) {
	fields := wireHead{Model: c.Config.Model, Stream: true, Temperature: c.Config.Temperature}
	for _, tool := range request.Tools {
		fields.Tools = append(fields.Tools, wireTool{Type: "function", ToolSpec: tool})
	}
	if !c.Omits("max_output_tokens") {
		fields.MaxOutputTokens = c.Config.MaxTokens
	}
	c.setReasoning(&fields)
	c.setCaching(&fields)
	head, err := wire.AppendJSON(nil, fields)
	if err != nil {
		return nil, err
	}
	head = append(bytes.TrimSuffix(head, []byte("}")), `,"input":[`...)
	if request.System == "" {
		return head, nil
	}
	// As "instructions", it could carry no breakpoint.
	system, err := c.encodeMessage(llm.Message{Role: "system", Text: request.System}, placement{first: true, marked: c.breakpoints})
	return append(head, system...), err
}

func (c *client) setReasoning(head *wireHead) {
	if model := strings.ToLower(c.Config.Model); wire.ContainsAny(model, "gpt-3", "gpt-4") {
		return
	}
	if !c.Omits("include") {
		head.Include = []string{"reasoning.encrypted_content"}
	}
	if c.Omits("reasoning") {
		return
	}
	head.Reasoning.Effort = c.Config.Effort
	if c.Config.Effort != "none" && !c.Omits("reasoning.summary") {
		head.Reasoning.Summary = "auto"
	}
}

func (c *client) setCaching(head *wireHead) {
	if !c.Omits("prompt_cache_key") {
		head.PromptCacheKey = c.Config.Session
	}
	if c.breakpoints {
		head.PromptCacheOptions.Mode = "explicit"
	}
	switch {
	case !c.Config.LongCache:
	case c.breakpoints && !c.Omits("ttl"):
		head.PromptCacheOptions.TTL = "12h"
	case !c.Omits("prompt_cache_retention"):
		head.PromptCacheRetention = "24h"
	}
}
