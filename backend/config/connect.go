package config

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"transom/backend/llm"
	"transom/backend/llm/provider"
)

// Connection is a way to a model, as the set-up has it. Without a Profile it is the default one.
// With no APIKey, the key that already belongs to that address is used.
type Connection struct {
	Profile string   `json:"profile,omitempty"`
	BaseURL string   `json:"baseUrl"`
	APIKey  string   `json:"apiKey"`
	Model   string   `json:"model"`
	API     string   `json:"api,omitempty"`
	Headers []string `json:"headers,omitempty"`
	Proxy   string   `json:"proxy,omitempty"`
}

// complete checks a connection, and fills in its key and what was masked. Neither goes to another address than before.
func (c *Config) complete(ctx context.Context, given Connection) (_ Connection, err error) {
	headers := formatList(given.Headers)
	given.Profile, given.API = cmp.Or(strings.TrimSpace(given.Profile), DefaultProfile), cmp.Or(given.API, Auto)
	for _, field := range []struct {
		*Definition
		value *string
	}{
		{ActiveProfile.Definition, &given.Profile}, {BaseURL.Definition, &given.BaseURL}, {APIKey.Definition, &given.APIKey},
		{API.Definition, &given.API}, {Headers.Definition, &headers}, {Proxy.Definition, &given.Proxy},
	} {
		if _, *field.value, err = checked(field.Key, *field.value); err != nil {
			return given, err
		}
	}
	before, err := c.Resolve(Scope{})
	if err != nil {
		return given, err
	}
	// A new profile starts from the default connection.
	for _, name := range []string{DefaultProfile, given.Profile} {
		if known, err := before.ForModel("@" + name); err == nil {
			before = known
		}
	}
	key, oldHeaders := c.ProviderKey(given.BaseURL), ""
	if BaseURL.In(before) == given.BaseURL {
		if oldHeaders = formatList(before.headers()); given.APIKey == "" {
			if key, err = before.Secret(ctx); err != nil {
				return given, err
			}
		}
	}
	if headers, err = Headers.unmasked(headers, oldHeaders); err != nil {
		return given, err
	}
	given.APIKey, given.Headers = cmp.Or(given.APIKey, key), storedItems(headers)
	given.Proxy, err = Proxy.unmasked(given.Proxy, Proxy.In(before))
	return given, err
}

// Try returns how to reach a connection that is not stored.
func (c *Config) Try(ctx context.Context, given Connection) (llm.Config, error) {
	given, err := c.complete(ctx, given)
	if err != nil {
		return llm.Config{}, err
	}
	learnProxy(given.Proxy)
	reach := llm.Config{BaseURL: given.BaseURL, APIKey: given.APIKey, Model: given.Model, API: llm.API(given.API), Proxy: given.Proxy}
	if reach.API == Auto {
		reach.API = provider.InferAPI(reach.BaseURL, reach.Model)
	}
	reach.Headers, err = c.httpHeader(given.Headers)
	return reach, err
}

// Connect stores a connection, with a key that goes to its address and no other. With use, it becomes the user's.
func (c *Config) Connect(ctx context.Context, scope Scope, given Connection, use bool) error {
	given, err := c.complete(ctx, given)
	if err != nil {
		return err
	}
	if given.Model, err = Model.Check(given.Model); err != nil {
		return err
	}
	rest := map[string]string{API.Key: strings.TrimPrefix(given.API, Auto), Proxy.Key: given.Proxy, Headers.Key: ""}
	if len(given.Headers) > 0 {
		rest[Headers.Key] = formatList(given.Headers)
	}
	if given.Profile == DefaultProfile {
		return c.connectDefault(scope, given, rest)
	}
	rest[BaseURL.Key], rest[Model.Key], rest[APIKey.Key] = given.BaseURL, given.Model, given.APIKey
	if err := c.SaveProfile(given.Profile, rest); err != nil || !use {
		return err
	}
	return c.useProfile(Scope{}, LayerUser, given.Profile)
}

func (c *Config) connectDefault(scope Scope, given Connection, rest map[string]string) error {
	values, err := c.Resolve(scope)
	if err == nil {
		values, err = values.ForModel("@" + DefaultProfile)
	}
	if err != nil {
		return err
	}
	other, address := values.Effective(APIKey.Definition), values.Effective(BaseURL.Definition)
	if other.Value != "" && other.Layer != LayerUser && (address.Layer == LayerDefault || address.Layer == LayerUser) && address.Value != given.BaseURL {
		return fmt.Errorf("The %s layer has a key that would then be sent to %s. Remove that llm.apiKey first.", other.Layer, given.BaseURL)
	}
	user := Scope{}
	// The old secrets go first, so that no failure can leave them paired with the new address.
	for _, key := range []string{ActiveProfile.Key, APIKey.Key, Headers.Key, API.Key, Proxy.Key} {
		if err := c.Unset(user, LayerUser, key); err != nil {
			return err
		}
	}
	err = cmp.Or(c.Set(user, LayerUser, BaseURL.Key, given.BaseURL), c.setModel(user, LayerUser, given.Model))
	for key, value := range rest {
		if err == nil && value != "" {
			err = c.Set(user, LayerUser, key, value)
		}
	}
	if err != nil || given.APIKey == "" {
		return err
	}
	return c.storeKey(user, LayerUser, given.APIKey, given.BaseURL)
}
