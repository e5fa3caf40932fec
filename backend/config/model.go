package config

import (
	"maps"
	"slices"
	"strings"
	"time"

	"transom/backend/llm"
	"transom/backend/llm/provider"
)

// Connection is how to reach the model, but for the key.
func (v *Values) Connection() (llm.Config, error) {
	connection := llm.Config{
		BaseURL: BaseURL.In(v), Model: Model.In(v), API: API.In(v), MaxTokens: MaxTokens.In(v), Temperature: Temperature.In(v),
		StallTimeout: time.Duration(StallTimeoutMs.In(v)) * time.Millisecond, Transcript: Layout.In(v) == "transcript",
	}
	connection.LongCache = CacheLifetime.In(v) == "1h"
	if effort := ReasoningEffort.In(v); effort != "default" {
		connection.Effort = effort
	}
	if connection.API == Auto {
		connection.API = provider.InferAPI(connection.BaseURL, connection.Model)
	}
	return connection, nil
}

// ForModel returns the settings with another model in force, as llm.fallbackModel and llm.cheapModel name one. "" changes nothing.
func (v *Values) ForModel(name string) (*Values, error) {
	if name == "" {
		return v, nil
	}
	other := *v
	other.stacks = maps.Clone(v.stacks)
	other.stacks[Model.Key] = append(slices.Clip(v.stacks[Model.Key]), LayerValue{Layer: LayerEnvironment, Value: name})
	return &other, nil
}

// SameModel reports whether both reach the same model in the same way.
func (v *Values) SameModel(other *Values) bool {
	return !slices.ContainsFunc(Definitions, func(d *Definition) bool {
		return strings.HasPrefix(d.Key, "llm.") && v.Effective(d).Value != other.Effective(d).Value
	})
}
