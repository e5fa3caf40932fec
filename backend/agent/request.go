package agent

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/prompt"
	"transom/backend/session"
)

const (
	generatedCallIDLength = 9  // what Mistral wants, and all others take
	maxCallIDLength       = 40 // OpenAI's limit
	maxOverflows          = 3
	checkpointDelay       = 200 * time.Millisecond
)

func legalCallID(id string) bool { return len(id) <= maxCallIDLength && prompt.LegalName(id) == id }

// request gets the model's next reply into the log. It mends a request that
// the provider refuses for its length or for its reasoning, and sends it again.
func (a *Agent) request(ctx context.Context) (event.AssistantMessage, error) {
	droppedReasoning := false
	for shrunk := 0; ; {
		reply, err := a.send(ctx)
		failure, _ := errors.AsType[*llm.Error](err)
		switch {
		case failure == nil:
			return reply, err
		case failure.Code == event.ProblemReasoning && !droppedReasoning:
			droppedReasoning = true
			err = a.restart(ctx, "the provider refused earlier reasoning")
		case failure.Code == event.ProblemOverflow && shrunk < maxOverflows:
			shrunk++
			err = a.recoverFromOverflow(ctx, failure)
		}
		if err != nil {
			return reply, err
		}
	}
}

// store records a request before it is sent.
func (a *Agent) store(model Model, next prompt.Prompt, sent event.RequestSent) (_ event.RequestSent, body llm.Body, err error) {
	request := next.Request()
	if model.Provider != a.Model.Provider {
		// Reasoning is bound to the model that made it, and a summary can do without images.
		for i := range request.Messages {
			request.Messages[i].Replay, request.Messages[i].Images = nil, nil
		}
	}
	if body, err = model.Provider.Encode(request); err != nil {
		return sent, nil, err
	}
	sent.Step, sent.Model, sent.Size, sent.Estimate = a.Log.State().Steps+1, model.Name, next.Size(), next.Estimate().Tokens
	for _, segment := range body {
		sent.Bytes += len(segment)
	}
	if a.requests == nil {
		a.requests = a.Store.NewRequestWriter()
	}
	if sent.Body, err = a.requests.Write(body); err != nil {
		return sent, nil, session.StorageProblem(a.Store, err)
	}
	return sent, body, a.Log.Append(sent)
}

func (a *Agent) send(ctx context.Context) (message event.AssistantMessage, err error) {
	sent, body, err := a.store(a.Model, a.Log.Context().Build(), event.RequestSent{})
	if err != nil {
		return message, err
	}
	// The first checkpoint uses the time that the model takes, once that is sure to delay no request.
	defer time.AfterFunc(checkpointDelay, a.Checkpoints.Warm).Stop()
	reply, err := a.streamWithRetries(ctx, a.Model, sent.Step, body, func(kind event.DeltaKind, text string) {
		a.Live(event.Delta{Session: a.Log.ID(), Kind: kind, Text: text})
	})
	message = event.AssistantMessage{Step: sent.Step, Text: reply.Text, Reasoning: reply.Reasoning}
	switch {
	case err == nil:
		message.Calls, message.Replay = a.withUsableIDs(reply.Calls), reply.Replay
		message.Finish, message.Usage = reply.Finish, reply.Usage
		a.Meter.add(a.Model, reply.Usage, a.Log.State().Limits.Prices)
		if err := a.Log.Append(message); err != nil {
			return message, err
		}
		return message, a.checkTruncation(sent, reply.Usage)
	case ctx.Err() != nil && reply.Text+reply.Reasoning != "":
		// The user has read this much, and may well answer it.
		message.Finish = event.FinishCancelled
		return message, errors.Join(err, a.Log.Append(message))
	}
	return message, err
}

func (a *Agent) streamWithRetries(ctx context.Context, model Model, step int, body llm.Body, show func(event.DeltaKind, string)) (llm.Reply, error) {
	for attempt := 1; ; attempt++ {
		reply, err := streamScrubbed(ctx, model, body, show)
		failure, failed := errors.AsType[*llm.Error](err)
		if !failed || ctx.Err() != nil {
			return reply, err
		}
		delay, retry := a.Backoff.Next(attempt, err)
		if !retry {
			return llm.Reply{}, err
		}
		if err := a.Log.Append(event.RequestFailed{
			Step: step, Attempt: attempt, MaxAttempts: a.Backoff.Attempts(err), DelayMs: delay.Milliseconds(), Problem: failure.Problem,
		}); err != nil {
			return llm.Reply{}, err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return llm.Reply{}, ctx.Err()
		}
	}
}

// withUsableIDs keeps the provider's ids where it can, since signed reasoning
// may name them, and replaces those that are empty, illegal or taken.
func (a *Agent) withUsableIDs(calls []event.ToolCall) []event.ToolCall {
	calls = slices.Clone(calls)
	taken := map[string]bool{}
	for i := range calls {
		if id := calls[i].ID; !legalCallID(id) || taken[id] || a.Log.HasCall(id) {
			calls[i].ID = rand.Text()[:generatedCallIDLength]
		}
		taken[calls[i].ID] = true
	}
	return calls
}
