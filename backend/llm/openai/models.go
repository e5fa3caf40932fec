package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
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
	e, err := newEndpoint(baseURL, apiKey, http.DefaultTransport)
	if err != nil {
		return nil, err
	}
	models, err := e.listModels(ctx)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return models, err
}

func (e *endpoint) listModels(ctx context.Context) ([]Model, error) {
	response, err := e.send(ctx, http.MethodGet, "models")
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxJSONBytes))
	if err != nil {
		return nil, e.connectionError(err)
	}
	if !json.Valid(data) {
		return nil, e.notAnAPI("no model list")
	}
	body := gjson.ParseBytes(data)
	entries := body
	if body.IsObject() {
		entries = body.Get("data")
	}
	models := []Model{}
	for _, entry := range entries.Array() {
		if model := e.readModel(entry); model.ID != "" {
			models = append(models, model)
		}
	}
	if len(models) == 0 && body.Get("object").Str != "list" {
		return nil, e.notAnAPI("no model list")
	}
	return models, nil
}

func (e *endpoint) readModel(entry gjson.Result) Model {
	id := entry.Get("id").Str
	if e.address.Hostname() == geminiHost {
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
