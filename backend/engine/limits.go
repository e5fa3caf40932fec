package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/provider"
	"transom/backend/store"
)

const (
	// If it is too large, the provider's refusal corrects it.
	assumedWindow = 128_000
	// A server on this machine is soon restarted with other options.
	listingAge, localListingAge = 24 * time.Hour, 5 * time.Minute
	// A first request is not held up for a distant server. A local one answers in time, and may drop tools without a word.
	shortListingWait, localListingWait, longListingWait = 5 * time.Millisecond, 20 * time.Millisecond, 3 * time.Second
	// An old server never tells the window of a loaded model.
	maxListingsInARun = 3
)

// listing is a model's entry in its provider's list, as it is kept between runs.
type listing struct {
	provider.Listing
	Fetched time.Time `json:"fetched"`
}

// limits finds out a model's window and prices.
type limits struct {
	db         *store.Store
	connection llm.Config
	setting    int
	prices     event.Prices
	// needsPrices is set if a spending limit depends on the list.
	needsPrices bool
	listed      listing
	// unloaded is set while the window is at best the one that the model was last loaded with.
	unloaded bool

	// ask and fetch are nil unless the list was asked for.
	ask   func()
	fetch *background[provider.Listing]
	asked int
	// glanced and waited record the waits for fetch, and taken that its answer is in listed.
	glanced, waited, taken bool
	// requested is set once a request may have loaded the model.
	requested bool
}

// newLimits starts from what earlier runs have kept.
func (e *Engine) newLimits(values *config.Values) *limits {
	l := &limits{db: e.options.Store, setting: config.ContextWindow.In(values), prices: values.Prices()}
	l.connection, _ = values.Connection() // the request reports what is wrong with it
	l.needsPrices = *cmp.Or(config.SpendingLimit.In(values), new(0.0)) > 0 && (l.prices.Input == 0 || l.prices.Output == 0)
	if kept, err := l.db.Preferences(l.shelf()); err == nil {
		_ = json.Unmarshal([]byte(kept[l.connection.Model]), &l.listed) // only a cache
	}
	if l.listed.TooSmall() != nil {
		l.listed.Model.ContextWindow = 0 // the user may have mended it since
	}
	return l
}

func (l *limits) shelf() store.Shelf {
	return store.Shelf{Kind: "model listing", Owner: l.connection.BaseURL}
}

// refresh asks the provider, unless what is kept is recent. A server that loads models is asked in every run.
func (l *limits) refresh(ctx context.Context, key string) {
	age := listingAge
	if provider.IsLocal(l.connection.BaseURL) {
		age = localListingAge
	}
	if l.listed.Server == "" && time.Since(l.listed.Fetched) < age {
		return
	}
	connection, shelf := l.connection, l.shelf()
	connection.APIKey = key
	l.ask = func() {
		l.asked, l.glanced, l.waited, l.taken = l.asked+1, false, false, false
		l.fetch = inBackground(func() provider.Listing {
			fresh, _ := provider.Describe(ctx, connection) // without a list, the catalogue serves
			if encoded, err := json.Marshal(listing{fresh, time.Now()}); err == nil && fresh.Model.ID != "" && !fresh.Unloaded() {
				_ = l.db.SetPreference(shelf, connection.Model, string(encoded))
			}
			return fresh
		})
	}
	l.ask()
}

// settle takes in the provider's answer. It waits for that once at most, and only if what is kept won't do.
func (l *limits) settle(ctx context.Context, wait bool) {
	if l.fetch == nil || l.taken {
		return
	}
	var patience time.Duration
	switch needed := l.listed.Fetched.IsZero() || l.listed.Server != ""; {
	case !needed || l.waited:
	case wait && l.setting == 0 || l.needsPrices && l.listed.Server == "":
		patience, l.waited = longListingWait, true
	case !l.glanced && provider.IsLocal(l.connection.BaseURL):
		patience, l.glanced = localListingWait, true
	case !l.glanced:
		patience, l.glanced = shortListingWait, true
	}
	fresh, ready := l.fetch.within(ctx, patience)
	if l.taken = ready; !ready || fresh.Model.ID == "" {
		return
	}
	if l.unloaded = fresh.Unloaded(); l.unloaded {
		fresh.Model.ContextWindow = l.listed.Model.ContextWindow
	}
	l.listed = listing{fresh, time.Now()}
}

// check comes before each step. It asks again for a window that the last request has settled, and fails if that is too small to work in.
func (l *limits) check(ctx context.Context) error {
	if l.settle(ctx, l.requested); l.requested && l.unloaded && l.taken && l.setting == 0 && l.asked < maxListingsInARun {
		l.ask()
		l.settle(ctx, true)
	}
	if l.setting > 0 {
		return nil
	}
	return l.listed.TooSmall()
}

// Limits returns what is known before a request.
func (l *limits) Limits(ctx context.Context, wait bool) event.LimitsObserved {
	l.settle(ctx, wait)
	l.requested = true
	return l.observed()
}

func (l *limits) observed() event.LimitsObserved {
	listed := l.listed.Model
	catalogued, share, _ := provider.Catalogue(l.connection.Model)
	prices := provider.Prices(l.connection, listed, l.prices)
	if prices.Input > 0 && prices.CacheRead > 0 {
		share = prices.CacheRead / prices.Input
	}
	observed := event.LimitsObserved{Model: l.connection.Model, Prices: prices, CacheShare: share, Window: cmp.Or(l.setting, listed.ContextWindow, catalogued, assumedWindow)}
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
