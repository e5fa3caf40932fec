package provider

import (
	"transom/backend/llm"
	"transom/backend/llm/anthropic"
	"transom/backend/llm/openai"
	"transom/backend/llm/responses"
	"transom/backend/llm/xmltools"
)

// New returns the provider for a configuration, without a network call. It fails with an *llm.Error.
func New(config llm.Config) (llm.Provider, error) {
	native, err := newNative(config)
	if err != nil || !config.XML && !config.Transcript {
		return native, err
	}
	return xmltools.Wrap(native, config.Transcript), nil
}

func newNative(config llm.Config) (llm.Provider, error) {
	switch config.API {
	case llm.APIResponses:
		return responses.New(config)
	case llm.APIAnthropic:
		return anthropic.New(config)
	default:
		return openai.New(config)
	}
}
