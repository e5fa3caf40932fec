package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm/provider"
	"transom/backend/store"
)

const (
	// If it is too large, the provider's refusal corrects it.
	assumedWindow = 128_000
	listingAge    = 24 * time.Hour
	// A local server answers within the short wait; a first request is not held up for a distant one.
	shortListingWait, longListingWait = 5 * time.Millisecond, 3 * time.Second
)

// listing is a model's entry in its provider's list, as it is kept between runs.
type listing struct {
	Model   provider.Model `json:"model"`
	Fetched time.Time      `json:"fetched"`
}

// limits finds out a model's window and prices.
type limits struct {
	db             *store.Store
	address, model string
	setting        int
	listed         listing
	// fetch is nil unless the list was asked for.
	fetch  *background[listing]
	waited bool
}

// newLimits starts from what earlier runs have kept.
func (e *Engine) newLimits(values *config.Values) *limits {
	l := &limits{db: e.options.Store, address: config.BaseURL.In(values), model: config.Model.In(values), setting: config.ContextWindow.In(values)}
	if kept, err := l.db.Preferences(l.shelf()); err == nil {
		_ = json.Unmarshal([]byte(kept[l.model]), &l.listed) // only a cache
	}
	return l
}

func (l *limits) shelf() store.Shelf { return store.Shelf{Kind: "model listing", Owner: l.address} }

// refresh asks the provider, unless the window is set or what is kept is recent.
func (l *limits) refresh(ctx context.Context, key string) {
	kept := l.listed
	if l.setting > 0 || time.Since(kept.Fetched) < listingAge {
		return
	}
	l.fetch = inBackground(func() listing {
		models, _ := provider.ListModels(ctx, l.address, key) // without a list, the catalogue serves
		found := slices.IndexFunc(models, func(m provider.Model) bool { return m.ID == l.model })
		if found < 0 {
			return kept
		}
		fresh := listing{Model: models[found], Fetched: time.Now()}
		if encoded, err := json.Marshal(fresh); err == nil {
			_ = l.db.SetPreference(l.shelf(), l.model, string(encoded))
		}
		return fresh
	})
}

// Limits waits for the provider's list once at most, and only if nothing is kept of it.
func (l *limits) Limits(ctx context.Context, wait bool) event.LimitsObserved {
	if l.fetch != nil {
		var patience time.Duration
		if !l.waited && l.listed.Fetched.IsZero() {
			if patience, l.waited = shortListingWait, wait; wait {
				patience = longListingWait
			}
		}
		if listed, ready := l.fetch.within(ctx, patience); ready {
			l.listed = listed
		}
	}
	return l.observed()
}

func (l *limits) observed() event.LimitsObserved {
	listed := l.listed.Model
	catalogued, share, _ := provider.Catalogue(l.model)
	prices := event.Prices{Input: listed.InputPrice, CacheRead: listed.CacheReadPrice, CacheWrite: listed.CacheWritePrice, Output: listed.OutputPrice}
	if prices.Input > 0 && prices.CacheRead > 0 {
		share = prices.CacheRead / prices.Input
	}
	observed := event.LimitsObserved{Model: l.model, Prices: prices, CacheShare: share, Window: cmp.Or(l.setting, listed.ContextWindow, catalogued, assumedWindow)}
	switch {
	case l.setting > 0:
		observed.Source = event.WindowSetting
	case listed.ContextWindow > 0:
		observed.Source = event.WindowListed
	case catalogued > 0:
		observed.Source = event.WindowCatalogue
	default:
		observed.Source = event.WindowAssumed
	}
	return observed
}
