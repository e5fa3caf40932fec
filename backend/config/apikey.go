package config

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/llm/provider"
	"transom/backend/store"
)

// isBound reports whether a stored key names the one address that it is for.
func isBound(key LayerValue) bool {
	return strings.Contains(key.Value, " ") && (key.Layer != LayerEnvironment || strings.HasPrefix(key.Source, profileSource))
}

// KeyWithheld says why llm.apiKey does not go to llm.baseUrl, with the way out, or returns "" if it does.
func (v *Values) KeyWithheld() string {
	key := v.Effective(APIKey.Definition)
	switch _, owner, _ := strings.Cut(key.Value, " "); {
	case isBound(key) && owner == BaseURL.In(v):
		return ""
	case isBound(key):
		return fmt.Sprintf("The stored key belongs to %s, so it is not sent to this address. Connect the model again, or set llm.apiKey.", owner)
	case !v.addressApproved():
		return "Your key is not sent to an address that only " + ProjectFileName + " names. To approve the address, set llm.baseUrl to it yourself."
	case key.Value == "" && v.profile != DefaultProfile:
		return fmt.Sprintf("The profile %s has no key, and takes none that was set for another address. Give it one in the window, or with `transom profile add %[1]s --key -`.", v.profile)
	}
	return ""
}

// addressApproved keeps whoever wrote the project's file from collecting the user's key or headers with it.
func (v *Values) addressApproved() bool {
	own := slices.DeleteFunc(v.used(BaseURL.Definition), func(value LayerValue) bool { return value.Source == ProjectFileName })
	return own[len(own)-1].Value == BaseURL.In(v)
}

func (v *Values) hasOwnKey() bool { return APIKey.In(v) != "" && v.KeyWithheld() == "" }

// setKey binds a key to the profile in force at its layer, if there is one.
func (c *Config) setKey(scope Scope, layer Layer, key string) error {
	values, err := c.resolveUpTo(scope, layer)
	switch {
	case err != nil:
		return err
	case values.profile == DefaultProfile:
		return c.storeKey(scope, layer, key, "")
	case layer == LayerUser && values.Effective(BaseURL.Definition).Source == profileSource+values.profile:
		return c.SaveProfile(values.profile, map[string]string{APIKey.Key: key})
	}
	return c.storeKey(scope, layer, key, BaseURL.In(values))
}

func (c *Config) storeKey(scope Scope, layer Layer, key, address string) error {
	return c.change(scope, layer, APIKey.Definition, func(shelf store.Shelf) error {
		reference, err := c.secrets.put(key)
		if err != nil {
			return err
		}
		return c.store.SetPreference(shelf, APIKey.Key, strings.TrimSpace(reference+" "+address))
	})
}

// ModelReady reports whether a request has a chance: it lacks no key that the provider is known to need.
func (v *Values) ModelReady() bool {
	preset, known := provider.PresetFor(BaseURL.In(v))
	return v.lost != nil || !known || preset.Local || v.headersSignIn() || v.hasOwnKey() || v.config.ProviderKey(BaseURL.In(v)) != ""
}

// Secret returns the key to send to llm.baseUrl, which may be none. It can wait for the user to unlock the keychain.
func (v *Values) Secret(ctx context.Context) (string, error) {
	key := v.Effective(APIKey.Definition)
	switch {
	case v.lost != nil:
		return "", v.lost
	case !v.hasOwnKey():
		return v.config.ProviderKey(BaseURL.In(v)), nil
	case key.Layer == LayerEnvironment && !isBound(key):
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
