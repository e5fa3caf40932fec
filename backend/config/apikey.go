package config

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/llm/provider"
	"transom/backend/store"
)

// KeyWithheld says why llm.apiKey does not go to llm.baseUrl, with the way out, or returns "" if it does.
func (v *Values) KeyWithheld() string {
	address, key := v.Effective(BaseURL.Definition), v.Effective(APIKey.Definition)
	if _, owner, bound := strings.Cut(key.Value, " "); bound && key.Layer != LayerEnvironment {
		if owner == address.Value {
			return ""
		}
		return fmt.Sprintf("The stored key belongs to %s, so it is not sent to this address. Connect the model again, or set llm.apiKey.", owner)
	}
	// Whoever wrote the project's file must not be able to collect the user's key with it.
	own := slices.DeleteFunc(slices.Clone(v.stacks[BaseURL.Key]), func(value LayerValue) bool { return value.Source == ProjectFileName })
	if address.Source == ProjectFileName && own[len(own)-1].Value != address.Value {
		return "Your key is not sent to an address that only " + ProjectFileName + " names. To approve the address, set llm.baseUrl to it yourself."
	}
	return ""
}

func (v *Values) hasOwnKey() bool { return APIKey.In(v) != "" && v.KeyWithheld() == "" }

// Connect stores a model in the user layer, with a key that goes to that address and no other.
func (c *Config) Connect(scope Scope, address, model, key string) error {
	values, err := c.Resolve(scope)
	if err != nil {
		return err
	}
	user := Scope{}
	if other := values.Effective(APIKey.Definition); other.Value != "" && other.Layer != LayerUser && values.Effective(BaseURL.Definition).Layer.atMostUser() && BaseURL.In(values) != address {
		return fmt.Errorf("The %s layer has a key that would then be sent to %s. Remove that llm.apiKey first.", other.Layer, address)
	}
	// The old key goes first, so that no failure can leave it paired with the new address.
	if err := c.Unset(user, LayerUser, APIKey.Key); err != nil {
		return err
	}
	if err := errors.Join(c.Set(user, LayerUser, BaseURL.Key, address), c.Set(user, LayerUser, Model.Key, model)); err != nil || key == "" {
		return err
	}
	return c.change(user, LayerUser, APIKey.Definition, func(shelf store.Shelf) error {
		reference, err := c.secrets.put(key)
		if err != nil {
			return err
		}
		return c.store.SetPreference(shelf, APIKey.Key, reference+" "+address)
	})
}

func (l Layer) atMostUser() bool { return l == LayerDefault || l == LayerUser }

// ModelReady reports whether a request has a chance: it lacks no key that the provider is known to need.
func (v *Values) ModelReady() bool {
	preset, known := provider.PresetFor(BaseURL.In(v))
	return !known || preset.Local || v.hasOwnKey() || v.config.ProviderKey(BaseURL.In(v)) != ""
}

// Secret returns the key to send to llm.baseUrl, which may be none. It can wait for the user to unlock the keychain.
func (v *Values) Secret(ctx context.Context) (string, error) {
	key := v.Effective(APIKey.Definition)
	switch {
	case !v.hasOwnKey():
		return v.config.ProviderKey(BaseURL.In(v)), nil
	case key.Layer == LayerEnvironment:
		return key.Value, nil
	}
	return v.config.secrets.get(ctx, key.Value)
}

// ProviderKey returns the key in the provider's own variable, such as OPENROUTER_API_KEY, if address is that provider's.
func (c *Config) ProviderKey(address string) string {
	preset, _ := provider.PresetFor(address)
	return strings.TrimSpace(c.getenv(preset.KeyEnv))
}

// Getenv reads the environment that the process was started with.
func (c *Config) Getenv(name string) string { return c.getenv(name) }
