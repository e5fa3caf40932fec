package provider

import (
	"context"
	"strings"
	"sync"
	"time"

	"transom/backend/llm"
	"transom/backend/llm/wire"
)

const probeTimeout = 1500 * time.Millisecond

// Found is a provider that is ready to use. Source is the variable that holds
// its key, or the address that answered. Only a local server has Models.
type Found struct {
	Preset Preset  `json:"preset"`
	Source string  `json:"source"`
	Models []Model `json:"models"`
}

// Detect lists the presets whose keys are in the environment, then the local
// servers that answer with a model list. It calls nothing but localServers, and sends them no key.
func Detect(ctx context.Context, getenv func(string) string, localServers []string) []Found {
	found := []Found{}
	for _, preset := range Presets {
		if preset.KeyEnv != "" && strings.TrimSpace(getenv(preset.KeyEnv)) != "" {
			found = append(found, Found{Preset: preset, Source: preset.KeyEnv, Models: []Model{}})
		}
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return append(found, probeAll(ctx, localServers)...)
}

func probeAll(ctx context.Context, servers []string) (found []Found) {
	answers := make([]*Found, len(servers))
	var probes sync.WaitGroup
	for i, server := range servers {
		probes.Go(func() { answers[i] = probe(ctx, server) })
	}
	probes.Wait()
	for _, answer := range answers {
		if answer != nil {
			found = append(found, *answer)
		}
	}
	return found
}

func probe(ctx context.Context, server string) *Found {
	address, err := wire.ParseAddress(server)
	if err != nil {
		return nil
	}
	if address.Path == "" {
		address.Path = "/v1"
	}
	models, err := ListModels(ctx, llm.Config{BaseURL: address.String()})
	if err != nil {
		return nil
	}
	preset, known := PresetFor(server)
	if !known {
		preset = Preset{ID: address.Host, Name: "Local server", Local: true}
	}
	preset.BaseURL = address.String()
	return &Found{Preset: preset, Source: preset.BaseURL, Models: models}
}
