package provider

import (
	"transom/backend/llm"
	"transom/backend/llm/openai"
)

// New returns the provider for a configuration, without a network call. It fails with an *llm.Error.
func New(config llm.Config) (llm.Provider, error) { return openai.New(config) }
