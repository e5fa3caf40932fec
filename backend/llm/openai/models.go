package openai

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/llm/wire"
)

// Model is an entry of a server's list. What the server does not say is zero or nil.
type Model struct {
	ID            string `json:"id"`
	Name          string `json:"name"`
	ContextWindow int    `json:"contextWindow"`
	MaxOutput     int    `json:"maxOutput,omitempty"`
	Tools         *bool  `json:"tools,omitempty"`
	Images        *bool  `json:"images,omitempty"`
	Reasoning     *bool  `json:"reasoning,omitempty"`
	Temperature   *bool  `json:"temperature,omitempty"`
	// The prices are in US dollars for a million tokens.
	InputPrice      float64 `json:"inputPrice"`
	OutputPrice     float64 `json:"outputPrice"`
	CacheReadPrice  float64 `json:"cacheReadPrice,omitempty"`
	CacheWritePrice float64 `json:"cacheWritePrice,omitempty"`
	// Owner is owned_by, which tells one kind of local server from another.
	Owner string `json:"-"`
}

// ListModels returns a server's models in its own order. It fails with an *llm.Error.
func ListModels(ctx context.Context, e *wire.Endpoint) ([]Model, error) {
	body, err := e.Get(ctx, "models", nil)
	if err != nil {
		return nil, err
	}
	entries := body
	if body.IsObject() {
		entries = body.Get("data")
	}
	models := []Model{}
	for _, entry := range entries.Array() {
		if model := ReadModel(e, entry); model.ID != "" {
			models = append(models, model)
		}
	}
	if len(models) == 0 && body.Get("object").Str != "list" {
		return nil, e.NotAnAPI("no model list")
	}
	return models, nil
}

// ReadModel reads one entry of a list.
func ReadModel(e *wire.Endpoint, entry gjson.Result) Model {
	id := entry.Get("id").Str
	if e.Address.Hostname() == wire.GeminiHost {
		id = strings.TrimPrefix(id, "models/")
	}
	model := Model{
		ID: id, Owner: entry.Get("owned_by").Str,
		Name: cmp.Or(entry.Get("name").Str, entry.Get("display_name").Str, id),
		// A local server's trained window is left out: it loads a model with a smaller one.
		ContextWindow:   Tokens(entry, "context_length", "context_window", "max_model_len", "max_input_tokens"),
		MaxOutput:       Tokens(entry, "top_provider.max_completion_tokens", "max_completion_tokens", "max_output_tokens"),
		Tools:           cmp.Or(Has(entry.Get("supported_parameters"), "tools"), Flag(entry.Get("capabilities.function_calling"))),
		Images:          cmp.Or(Has(entry.Get("architecture.input_modalities"), "image"), Flag(entry.Get("capabilities.vision"))),
		InputPrice:      PerMillion(entry.Get("pricing.prompt")),
		OutputPrice:     PerMillion(entry.Get("pricing.completion")),
		CacheReadPrice:  PerMillion(entry.Get("pricing.input_cache_read")),
		CacheWritePrice: PerMillion(entry.Get("pricing.input_cache_write")),
	}
	// A list without even this parameter is not meant to be complete.
	if parameters := entry.Get("supported_parameters"); *cmp.Or(Has(parameters, "max_tokens"), new(false)) {
		model.Reasoning, model.Temperature = Has(parameters, "reasoning", "reasoning_effort"), Has(parameters, "temperature")
	}
	return model
}

// Has reports whether a list holds one of the names, and is nil if it is no list.
func Has(list gjson.Result, names ...string) *bool {
	if !list.IsArray() {
		return nil
	}
	return new(slices.ContainsFunc(list.Array(), func(item gjson.Result) bool { return slices.Contains(names, item.Str) }))
}

// Flag is nil unless the value is true or false.
func Flag(value gjson.Result) *bool {
	if !value.IsBool() {
		return nil
	}
	return new(value.Bool())
}

// Tokens is the first plausible size among the paths, or 0.
func Tokens(entry gjson.Result, paths ...string) int {
	for _, path := range paths {
		if size := entry.Get(path).Float(); size >= 1 && size <= 1e8 {
			return int(size)
		}
	}
	return 0
}

// PerMillion converts a token's price. It gives 0 for one that varies, which OpenRouter lists as -1.
func PerMillion(price gjson.Result) float64 {
	if perToken := price.Float(); perToken > 0 && perToken < 1 {
		return math.Round(perToken*1e12) / 1e6
	}
	return 0
}
