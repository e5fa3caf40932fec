package config

import (
	"cmp"
	"context"
	"fmt"

	"transom/backend/event"
	"transom/backend/llm/provider"
)

// Models asks the provider for its models.
func (v *Values) Models(ctx context.Context) ([]provider.Model, error) {
	if !v.ModelReady() {
		return nil, fmt.Errorf("%s needs a key. %s", BaseURL.In(v), cmp.Or(v.KeyWithheld(), "Connect a model in the window, or set llm.apiKey."))
	}
	connection, err := v.Unlocked(ctx)
	if err != nil {
		return nil, err
	}
	return provider.ListModels(ctx, connection)
}

// Prices are those that the user has set. The others are 0.
func (v *Values) Prices() event.Prices {
	price := func(key Key[*float64]) float64 { return *cmp.Or(key.In(v), new(0.0)) }
	return event.Prices{Input: price(InputPrice), Output: price(OutputPrice), CacheRead: price(CacheReadPrice)}
}
