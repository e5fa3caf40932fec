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
)

func legalCallID(id string) bool { return len(id) <= maxCallIDLength && prompt.LegalName(id) == id }

// request gets the model's next reply into the log.
func (a *Agent) request(ctx context.Context) (event.AssistantMessage, error) {
	reply, err := a.send(ctx)
	if problem, ok := errors.AsType[*event.Problem](err); ok && problem.Code == event.ProblemReasoning {
		if err := a.startEpoch("the provider refused earlier reasoning"); err != nil {
			return reply, err
		}
		return a.send(ctx)
	}
	return reply, err
}

func (a *Agent) send(ctx context.Context) (message event.AssistantMessage, err error) {
	body, err := a.Model.Provider.Encode(a.Log.Prompt().Request())
	if err != nil {
		return message, err
	}
	sent := event.RequestSent{Step: a.Log.State().Steps + 1, Model: a.Model.Name}
	for _, segment := range body {
		sent.Bytes += len(segment)
	}
	if sent.Body, err = a.requests.Write(body); err != nil {
		return message, session.StorageProblem(a.Store, err)
	}
	if err := a.Log.Append(sent); err != nil {
		return message, err
	}

	reply, err := a.streamWithRetries(ctx, sent.Step, body)
	message = event.AssistantMessage{Step: sent.Step, Text: reply.Text, Reasoning: reply.Reasoning}
	switch {
	case err == nil:
		message.Calls, message.Replay = a.withUsableIDs(reply.Calls), reply.Replay
		message.Finish, message.Usage = reply.Finish, reply.Usage
		return message, a.Log.Append(message)
	case ctx.Err() != nil && reply.Text+reply.Reasoning != "":
		// The user has read this much, and may well answer it.
		message.Finish = event.FinishCancelled
		return message, errors.Join(err, a.Log.Append(message))
	}
	return message, err
}

func (a *Agent) streamWithRetries(ctx context.Context, step int, body llm.Body) (llm.Reply, error) {
	show := func(kind event.DeltaKind, text string) {
		a.Live(event.Delta{Session: a.Log.ID(), Kind: kind, Text: text})
	}
	for attempt := 1; ; attempt++ {
		reply, err := a.Model.Provider.Stream(ctx, body, show)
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
