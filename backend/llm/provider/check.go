package provider

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/openai"
)

const listTimeout = 20 * time.Second

// Model is an entry of a provider's list.
type Model = openai.Model

// ListModels returns a provider's models. It fails with an *llm.Error or with ctx's error.
func ListModels(ctx context.Context, baseURL, apiKey string) ([]Model, error) {
	limited, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	models, err := openai.ListModels(limited, baseURL, apiKey)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, &llm.Error{Problem: event.Problem{
			Code:   event.ProblemUnreachable,
			Cause:  "The list of models did not arrive within " + listTimeout.String() + ".",
			Remedy: "Check llm.baseUrl and the network connection.",
		}}
	}
	return models, err
}

// Check makes one tiny completion with a tool attached. A model list would
// prove neither the key, nor the credit, nor that the model takes tools.
func Check(ctx context.Context, config llm.Config) error {
	model, err := openai.New(config)
	if err != nil {
		return err
	}
	body, err := model.Encode(llm.Request{
		Messages: []llm.Message{{Role: llm.RoleUser, Text: "This is a connection test. Reply with OK."}},
		Tools: []event.ToolSpec{{
			Name:        "echo",
			Description: "Repeats a text. Not needed here.",
			Parameters:  json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"}}}`),
		}},
	})
	if err != nil {
		return err
	}
	// The first word is proof enough, and a local model may think for minutes.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	answered := false
	_, err = model.Stream(ctx, body, func(event.DeltaKind, string) {
		answered = true
		stop()
	})
	if answered && errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
