package config

import (
	"context"
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/web/address"
)

// The settings of web search.
var (
	WebSearch = choice(Definition{
		Key: "web.search", Group: "Web", Title: "Search service", Default: "none",
		Description: "What answers the agent's web searches. SearXNG needs its address, and the others a key.",
	}, "none", "searxng", "brave", "tavily")
	SearxngURL = text(KindText, Definition{
		Key: "web.searxngUrl", Group: "Web", Title: "SearXNG address",
		Description: "An instance that answers in JSON, such as http://localhost:8888.",
	}, func(text string) (string, error) {
		if text == "" {
			return "", nil
		}
		parsed, err := address.Parse(text)
		if err != nil {
			return "", errors.New("Give an http:// or https:// address with no password in it, such as http://localhost:8888.")
		}
		return parsed.String(), nil
	})
	BraveKey = text(KindSecret, Definition{
		Key: "web.braveKey", Env: "TRANSOM_BRAVE_KEY", Group: "Web", Title: "Brave Search key",
		Description: "Kept as the model's key is, and sent only to Brave.",
	}, anyText)
	TavilyKey = text(KindSecret, Definition{
		Key: "web.tavilyKey", Env: "TRANSOM_TAVILY_KEY", Group: "Web", Title: "Tavily key",
		Description: "Kept as the model's key is, and sent only to Tavily.",
	}, anyText)
)

// setServiceKey stores a key that goes to one fixed address.
func (c *Config) setServiceKey(scope Scope, layer Layer, definition *Definition, key string) error {
	return c.change(scope, layer, definition, func(shelf store.Shelf) error {
		reference, err := c.secrets.put(key)
		if err != nil {
			return err
		}
		return c.store.SetPreference(shelf, definition.Key, reference)
	})
}

// ServiceKey returns such a key, which may be none. It can wait for the user to unlock the keychain.
func (v *Values) ServiceKey(ctx context.Context, definition *Definition) (string, error) {
	key := v.Effective(definition)
	if key.Value == "" || key.Layer == LayerEnvironment {
		return key.Value, nil
	}
	found, err := v.config.secrets.get(ctx, key.Value)
	if problem, failed := errors.AsType[*event.Problem](err); failed {
		problem.Remedy = fmt.Sprintf("Unlock the keychain, set %s again, or give the key in %s.", definition.Key, definition.Env)
	}
	return found, err
}
