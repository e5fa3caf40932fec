package openai

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// Model is an entry of a server's list. What the server does not say is zero or nil.
type Model struct {
	ID            string `json:"id"`
	Name          string `json:"name"`
	ContextWindow int    `json:"contextWindow"`
	Tools         *bool  `json:"tools,omitempty"`
	// The prices are in US dollars for a million tokens.
	InputPrice      float64 `json:"inputPrice"`
	OutputPrice     float64 `json:"outputPrice"`
	CacheReadPrice  float64 `json:"cacheReadPrice,omitempty"`
	CacheWritePrice float64 `json:"cacheWritePrice,omitempty"`
}

// ListModels returns a server's models in its own order. It fails with an *llm.Error or with ctx's error.
func ListModels(ctx context.Context, baseURL, apiKey string) ([]Model, error) {
	e, err := wire.NewEndpoint(llm.Config{BaseURL: baseURL, APIKey: apiKey})
	if err != nil {
		return nil, err
	}
	models, err := listModels(ctx, e)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return models, err
}

func listModels(ctx context.Context, e *wire.Endpoint) ([]Model, error) {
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
		if model := readModel(e, entry); model.ID != "" {
			models = append(models, model)
		}
	}
	if len(models) == 0 && body.Get("object").Str != "list" {
		return nil, e.NotAnAPI("no model list")
	}
	return models, nil
}

func readModel(e *wire.Endpoint, entry gjson.Result) Model {
	id := entry.Get("id").Str
	if e.Address.Hostname() == wire.GeminiHost {
		id = strings.TrimPrefix(id, "models/")
	}
	model := Model{
		ID:   id,
		Name: cmp.Or(entry.Get("name").Str, entry.Get("display_name").Str, id),
		// A local server's trained window is left out: it loads a model with a smaller one.
		ContextWindow:   count(entry, "context_length", "context_window", "max_model_len", "max_input_tokens"),
		InputPrice:      perMillion(entry.Get("pricing.prompt").Float()),
		OutputPrice:     perMillion(entry.Get("pricing.completion").Float()),
		CacheReadPrice:  perMillion(entry.Get("pricing.input_cache_read").Float()),
		CacheWritePrice: perMillion(entry.Get("pricing.input_cache_write").Float()),
	}
	if parameters := entry.Get("supported_parameters"); parameters.IsArray() {
		model.Tools = new(slices.ContainsFunc(parameters.Array(), func(p gjson.Result) bool { return p.Str == "tools" }))
	} else if calling := entry.Get("capabilities.function_calling"); calling.IsBool() {
		model.Tools = new(calling.Bool())
	}
	return model
}

// perMillion gives 0 for a price that varies, which OpenRouter lists as -1.
func perMillion(perToken float64) float64 {
	if perToken > 0 && perToken < implausibleCost {
		return math.Round(perToken*1e12) / 1e6
	}
	return 0
}
