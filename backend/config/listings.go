package config

import (
	"cmp"
	"context"
	"fmt"
	"slices"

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
	models, err := provider.ListModels(ctx, connection)
	// What the user has set for their model wins, as it does in a run.
	if i := slices.IndexFunc(models, func(m provider.Model) bool { return m.ID == connection.Model }); i >= 0 {
		own, set := &models[i], v.Prices()
		own.ContextWindow = cmp.Or(ContextWindow.In(v), own.ContextWindow)
		own.InputPrice, own.OutputPrice = cmp.Or(set.Input, own.InputPrice), cmp.Or(set.Output, own.OutputPrice)
	}
	return models, err
}

// Prices are those that the user has set. The others are 0.
func (v *Values) Prices() event.Prices {
	price := func(key Key[*float64]) float64 { return *cmp.Or(key.In(v), new(0.0)) }
	return event.Prices{Input: price(InputPrice), Output: price(OutputPrice), CacheRead: price(CacheReadPrice)}
}
