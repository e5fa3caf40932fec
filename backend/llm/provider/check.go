package provider

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
)

// CodeOf returns the code of a failure, or "" if it has none.
func CodeOf(err error) event.ProblemCode {
	if problem, ok := errors.AsType[*event.Problem](err); ok {
		return problem.Code
	}
	return ""
}

// CheckAsUsed is Check that gives way to refusals as a run does. It reports whether it had to switch to XML tool calls.
func CheckAsUsed(ctx context.Context, config llm.Config, maySwitch bool) (switched bool, err error) {
	abilities := AbilitiesOf(config, Model{})
	config.Omit, config.MaxOutput = abilities.Omit, abilities.MaxOutput
	for {
		err = Check(ctx, config)
		switch refusal, refused := errors.AsType[*llm.Error](err); {
		case refused && refusal.Parameter != "" && !slices.Contains(config.Omit, refusal.Parameter):
			config.Omit = append(config.Omit, refusal.Parameter)
		case refused && refusal.Code == event.ProblemTools && maySwitch && !config.XML:
			config.XML, switched = true, true
		default:
			return switched, err
		}
	}
}

// Check makes one tiny completion with a tool attached. A model list would
// prove neither the key, nor the credit, nor that the model takes tools.
// A server that refuses tools passes if it answers without them, since XML calls then serve.
func Check(ctx context.Context, config llm.Config) error {
	err := checkOnce(ctx, config)
	if refusal, ok := errors.AsType[*llm.Error](err); ok && refusal.Code == event.ProblemTools && !config.XML {
		config.XML = true
		return checkOnce(ctx, config)
	}
	return err
}

func checkOnce(ctx context.Context, config llm.Config) error {
	model, err := New(config)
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
