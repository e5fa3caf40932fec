package config

import (
	"context"
	"slices"
	"strings"

	"transom/backend/llm/provider"
)

// KeyWithheld reports whether the address comes from the project's file alone.
// Whoever wrote that file must not be able to collect the user's key with it.
func (v *Values) KeyWithheld() bool {
	address := v.Effective(BaseURL.Definition)
	if address.Source != ProjectFileName {
		return false
	}
	own := slices.DeleteFunc(slices.Clone(v.stacks[BaseURL.Key]), func(value LayerValue) bool { return value.Source == ProjectFileName })
	return own[len(own)-1].Value != address.Value
}

func (v *Values) hasOwnKey() bool { return APIKey.In(v) != "" && !v.KeyWithheld() }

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
