package config

import (
	"context"
	"slices"
	"strings"
	"time"

	"transom/backend/llm"
	"transom/backend/llm/provider"
)

// Connection is how to reach the model, but for the key.
func (v *Values) Connection() (connection llm.Config, err error) {
	if v.lost != nil {
		return connection, v.lost
	}
	connection = llm.Config{
		BaseURL: BaseURL.In(v), Model: Model.In(v), API: API.In(v), Proxy: Proxy.In(v), MaxTokens: MaxTokens.In(v), Temperature: Temperature.In(v),
		StallTimeout: time.Duration(StallTimeoutMs.In(v)) * time.Millisecond, Transcript: Layout.In(v) == "transcript",
	}
	connection.LongCache = CacheLifetime.In(v) == "1h"
	if effort := ReasoningEffort.In(v); effort != "default" {
		connection.Effort = effort
	}
	if connection.API == Auto {
		connection.API = provider.InferAPI(connection.BaseURL, connection.Model)
	}
	connection.Headers, err = v.config.httpHeader(v.headers())
	return connection, err
}

// Unlocked is Connection with the key, for which it can wait.
func (v *Values) Unlocked(ctx context.Context) (llm.Config, error) {
	connection, err := v.Connection()
	if err == nil {
		connection.APIKey, err = v.Secret(ctx)
	}
	return connection, err
}

// splitModel leaves an @ that can't begin a profile's name to the id, as in claude@20250514 and @cf/meta/llama.
func splitModel(name string) (id, profile string) {
	if at := strings.LastIndexByte(name, '@'); at >= 0 {
		if profile, err := tidyProfileName(name[at+1:]); err == nil {
			return strings.TrimSpace(name[:at]), profile
		}
	}
	return name, ""
}

// ForModel returns the settings with another model in force: ID, @PROFILE or ID@PROFILE. "" changes nothing.
func (v *Values) ForModel(name string) (*Values, error) {
	if name == "" {
		return v, nil
	}
	id, profile := splitModel(name)
	top := newSheet(LayerEnvironment, "", nil)
	top.chosen = true
	if profile != "" {
		top.add(ActiveProfile.Key, profile, "")
	}
	if id != "" {
		if err := top.addChecked(Model.Key, id, ""); err != nil {
			return nil, err
		}
	}
	sheets := append(slices.Clip(v.sheets), top)
	if id == "" && profile == DefaultProfile {
		// Its own model is the configured one, and not one that a session has chosen over that.
		configured, err := v.from(slices.DeleteFunc(slices.Clone(sheets), func(s sheet) bool {
			return s.chosen && s.value(Model.Definition) != "" && s.value(BaseURL.Definition) == ""
		}))
		if err != nil {
			return nil, err
		}
		top.add(Model.Key, Model.In(configured), "")
	}
	other, err := v.from(sheets)
	if err != nil {
		return nil, err
	}
	return other, other.lost
}

// SameModel reports whether both reach the same model in the same way.
func (v *Values) SameModel(other *Values) bool {
	aside := []*Definition{ActiveProfile.Definition, FallbackModel.Definition, CheapModel.Definition, localServers.Definition, Headers.Definition}
	return (v.lost == nil) == (other.lost == nil) && slices.Equal(v.headers(), other.headers()) && !slices.ContainsFunc(Definitions, func(d *Definition) bool {
		return strings.HasPrefix(d.Key, "llm.") && !slices.Contains(aside, d) && v.Effective(d).Value != other.Effective(d).Value
	})
}
