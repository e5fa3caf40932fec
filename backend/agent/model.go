package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
)

// A smaller count is no sign of a full window.
const leastTruncated = 1_000

// Model is who answers a request.
type Model struct {
	Provider llm.Provider
	Endpoint string
	Name     string
	TailForm event.TailForm
	Wire     event.Wire
	// MaxTokens is the reply's limit, or 0.
	MaxTokens int
	// Withheld are the tools that this model is not sent.
	Withheld []string
	// Local is set for a server on this machine.
	Local bool
}

// adapt reports whether the world has a way past a failed request, such as another model. The step is then taken again.
func (a *Agent) adapt(ctx context.Context, err error) (again bool, _ error) {
	failure, failed := errors.AsType[*llm.Error](err)
	if !failed || ctx.Err() != nil {
		return false, err
	}
	notice, adapted := a.World.Adapt(failure)
	if !adapted {
		return false, err
	}
	return true, a.Log.Append(notice)
}

// warn tells the user of something once in a run.
func (a *Agent) warn(kind event.NoticeKind, text string) error {
	if slices.Contains(a.warned, kind) {
		return nil
	}
	a.warned = append(a.warned, kind)
	return a.Log.Append(event.ModelNoticed{Kind: kind, Text: text})
}

// reading is how much a request held by Transom's estimate, and how much of it the server says that it read.
type reading struct {
	model              string
	estimate, reported int
}

// truncated is true if the server counts far fewer tokens than any tokenizer would, or no more for a request that grew.
func (r reading) truncated(before reading) bool {
	grew := before.model == r.model && r.estimate > before.estimate+leastTruncated/2
	return r.reported >= leastTruncated && (r.reported*2 < r.estimate || grew && r.reported <= before.reported)
}

func (a *Agent) checkTruncation(sent event.RequestSent, usage event.Usage) error {
	before := a.lastReading
	if a.lastReading = (reading{sent.Model, sent.Estimate, usage.InputTokens}); !a.lastReading.truncated(before) {
		return nil
	}
	return a.warn(event.NoticeTruncated, fmt.Sprintf(
		"The server seems to have cut the request without saying so: it read %d tokens of about %d. Load the model with a larger window (OLLAMA_CONTEXT_LENGTH for Ollama), or set llm.contextWindow to the real one.",
		usage.InputTokens, sent.Estimate))
}
