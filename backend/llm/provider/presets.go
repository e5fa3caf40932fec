// Package provider helps a user to a working model: known providers, those
// already on this machine, their models, and a test of the connection.
package provider

import (
	"net/url"

	"transom/backend/llm/wire"
)

// The provider and model of a new installation.
const (
	DefaultBaseURL = "https://openrouter.ai/api/v1"
	DefaultModel   = "anthropic/claude-sonnet-5.5"
)

// Preset is a known provider. KeyEnv is the variable that its key is usually
// kept in, and KeyURL the page that issues one. A local server has neither, nor a default model.
type Preset struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	BaseURL      string `json:"baseUrl"`
	KeyEnv       string `json:"keyEnv"`
	KeyURL       string `json:"keyUrl"`
	DefaultModel string `json:"defaultModel"`
	Local        bool   `json:"local"`
	// Gateway is set for a local server that passes requests on. Set-up does not look for one, since it wants a key.
	Gateway bool `json:"gateway,omitempty"`
}

// Presets lists the known providers, the default first.
var Presets = []Preset{
	{
		ID: "openrouter", Name: "OpenRouter", BaseURL: DefaultBaseURL,
		KeyEnv: "OPENROUTER_API_KEY", KeyURL: "https://openrouter.ai/keys", DefaultModel: DefaultModel,
	},
	{
		ID: "openai", Name: "OpenAI", BaseURL: "https://api.openai.com/v1",
		KeyEnv: "OPENAI_API_KEY", KeyURL: "https://platform.openai.com/api-keys", DefaultModel: "gpt-5.6-terra",
	},
	{
		ID: "anthropic", Name: "Anthropic", BaseURL: "https://api.anthropic.com/v1",
		KeyEnv: "ANTHROPIC_API_KEY", KeyURL: "https://platform.claude.com/settings/keys", DefaultModel: "claude-sonnet-5-5",
	},
	{
		ID: "gemini", Name: "Gemini", BaseURL: "https://generativelanguage.googleapis.com/v1beta/openai",
		KeyEnv: "GEMINI_API_KEY", KeyURL: "https://aistudio.google.com/apikey", DefaultModel: "gemini-flash-latest",
	},
	{
		ID: "deepseek", Name: "DeepSeek", BaseURL: "https://api.deepseek.com/v1",
		KeyEnv: "DEEPSEEK_API_KEY", KeyURL: "https://platform.deepseek.com/api_keys", DefaultModel: "deepseek-flash",
	},
	{ID: "litellm", Name: "LiteLLM", BaseURL: "http://127.0.0.1:4000/v1", Local: true, Gateway: true},
	{ID: "ollama", Name: "Ollama", BaseURL: "http://127.0.0.1:11434/v1", Local: true},
	{ID: "lmstudio", Name: "LM Studio", BaseURL: "http://127.0.0.1:1234/v1", Local: true},
	{ID: "llamacpp", Name: "llama.cpp", BaseURL: "http://127.0.0.1:8080/v1", Local: true},
}

// PresetFor finds the preset with the same scheme, host and port, so that its key may go to baseURL.
func PresetFor(baseURL string) (Preset, bool) {
	address, err := wire.ParseAddress(baseURL)
	if err != nil {
		return Preset{}, false
	}
	for _, preset := range Presets {
		if known, err := url.Parse(preset.BaseURL); err == nil && origin(known) == origin(address) {
			return preset, true
		}
	}
	return Preset{}, false
}

func origin(address *url.URL) string {
	host, port := address.Hostname(), address.Port()
	if host == "localhost" || host == "::1" {
		host = "127.0.0.1"
	}
	if address.Scheme == "https" && port == "443" {
		port = ""
	}
	return address.Scheme + "://" + host + ":" + port
}
