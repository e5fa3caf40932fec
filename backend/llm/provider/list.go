package provider

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/anthropic"
	"transom/backend/llm/openai"
	"transom/backend/llm/wire"
)

const listTimeout = 20 * time.Second

// Model is an entry of a provider's list.
type Model = openai.Model

// Listing is what a provider says of one model.
type Listing struct {
	Model Model `json:"model"`
	// Server names the local server that sets the window as it loads the model. Until then, Model has none.
	Server string `json:"server,omitempty"`
}

// The prefix, the tail and a reply leave a smaller window no room for a file.
const smallestWindow = 8_000

// Unloaded reports whether the window will be known only once a request has loaded the model.
func (l Listing) Unloaded() bool { return l.Server != "" && l.Model.ContextWindow == 0 }

// TooSmall fails if a local server has loaded the model with a window that the agent can't work in.
func (l Listing) TooSmall() error {
	if l.Server == "" || l.Unloaded() || l.Model.ContextWindow >= smallestWindow {
		return nil
	}
	return &event.Problem{
		Code:   event.ProblemSetup,
		Cause:  fmt.Sprintf("%s has loaded %s with a window of %d tokens, and the agent needs at least %d.", l.Server, l.Model.ID, l.Model.ContextWindow, smallestWindow),
		Remedy: howToEnlarge(l.Server) + " To try it as it is, set llm.contextWindow to that size.",
	}
}

// ListModels returns a provider's models, each once. It fails with an *llm.Error or with ctx's error.
func ListModels(ctx context.Context, config llm.Config) ([]Model, error) {
	models, _, err := survey(ctx, config)
	return models, err
}

// Describe returns what the provider says of the configured model. Its ID is empty if the model is not listed.
func Describe(ctx context.Context, config llm.Config) (Listing, error) {
	models, server, err := survey(ctx, config)
	i := slices.IndexFunc(models, func(m Model) bool { return sameID(m.ID, config.Model) })
	if i < 0 && server == llamaCpp && len(models) == 1 {
		i = 0 // it serves its one model under any name
	}
	if i < 0 {
		return Listing{}, err
	}
	return Listing{Model: models[i], Server: server}, nil
}

// sameID knows the tag that Ollama implies.
func sameID(listed, wanted string) bool { return listed == wanted || listed == wanted+":latest" }

func survey(ctx context.Context, config llm.Config) (models []Model, server string, err error) {
	e, err := wire.NewEndpoint(config)
	if err != nil {
		return nil, "", err
	}
	limited, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	switch models, err = list(limited, e, config); {
	case err != nil && ctx.Err() != nil:
		return nil, "", ctx.Err()
	case err != nil && limited.Err() != nil:
		return nil, "", wire.Fatal(event.ProblemUnreachable, "The list of models did not arrive within "+listTimeout.String()+".", "Check llm.baseUrl and the network connection.")
	case err != nil:
		return nil, "", err
	}
	seen := map[string]bool{}
	models = slices.DeleteFunc(models, func(m Model) bool {
		repeated := seen[m.ID]
		seen[m.ID] = true
		return repeated
	})
	server = askServer(limited, e, models, config.Model)
	for i, model := range models {
		models[i].Images = cmp.Or(model.Images, seesByName(model.ID))
		models[i].Reasoning = cmp.Or(model.Reasoning, reasonsByName(model.ID))
	}
	return models, server, ctx.Err()
}

func list(ctx context.Context, e *wire.Endpoint, config llm.Config) ([]Model, error) {
	if config.API == llm.APIAnthropic {
		return anthropic.ListModels(ctx, e)
	}
	return openai.ListModels(ctx, e)
}
