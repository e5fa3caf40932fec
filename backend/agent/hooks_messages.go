package agent

import (
	"cmp"
	"context"
	"slices"

	"transom/backend/event"
	"transom/backend/hook"
	"transom/backend/session"
)

// open runs the hooks that come before a run's first step. A run whose messages were all blocked or withdrawn is over.
func (a *Agent) open(ctx context.Context) (over bool, err error) {
	state := a.Log.State()
	if a.Hooks != nil && a.Hooks.Begins() {
		source := "resume"
		if state.Steps == 0 {
			source = "startup"
		}
		if err := a.sessionStart(ctx, source); err != nil {
			return true, err
		}
		a.Hooks.Begun()
	}
	delivered, blocked, err := a.screen(ctx, state.Queue)
	if err != nil || delivered || !slices.ContainsFunc(state.Queue, steers) {
		return false, err
	}
	if blocked != nil {
		return true, hookProblem(blocked, "blocked your message", "The agent has not seen it. Change it or the hook, and send it again.")
	}
	return true, nil
}

func steers(message session.Queued) bool { return message.Delivery == event.DeliverNextStep }

// screen takes the messages that wait for this step through their hooks. One that is blocked never enters the history.
func (a *Agent) screen(ctx context.Context, queue []session.Queued) (delivered bool, blocked *event.HookRan, err error) {
	for _, message := range queue {
		if !steers(message) {
			continue
		}
		run, err := a.due(hook.Occasion{Event: hook.UserPromptSubmit, Fields: map[string]any{"prompt": message.Text}})
		if err != nil {
			return false, nil, err
		}
		var runs hookRuns
		if run != nil {
			runs = run(ctx)
		}
		against := runs.first(event.HookBlocked, event.HookStopped)
		if against == nil && ctx.Err() == nil {
			passed, err := a.Log.Deliver(message, runs.payloads()...)
			if delivered = delivered || passed; err != nil {
				return false, nil, err
			} else if passed {
				continue
			}
		}
		for i := range runs {
			runs[i].Context = "" // it may well quote the message
		}
		var withdrawal []event.Payload
		if against != nil {
			blocked, against.Prompt = against, message.Text
			withdrawal = append(withdrawal, event.MessageWithdrawn{QueuedID: message.ID})
		}
		if err := cmp.Or(a.Log.Append(append(runs.payloads(), withdrawal...)...), ctx.Err(), runs.ending()); err != nil {
			return false, nil, err
		}
	}
	return delivered, blocked, nil
}
