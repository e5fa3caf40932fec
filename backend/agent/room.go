package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/session"
)

const (
	// After a task's end the agent gets this many steps to compress, since a snip just before that is a wasted miss.
	stepsToCompress = 3
	// After a summary has failed, snips alone must do for this many steps.
	stepsAfterFailure = 10
	maxCollapses      = 20
)

// makeRoom compacts the history if the user asked for it, if the window is full, or if it pays.
func (a *Agent) makeRoom(ctx context.Context) error {
	if requested := a.Log.State().Compact; requested != nil {
		// In a run, a /compact that fails is reported by its own event, and the work goes on.
		if err := a.collapseAll(ctx, requested.Focus); err != nil && !errors.Is(err, errNoSummary) {
			return err
		}
	}
	if a.budget().Full(a.nextTokens()) {
		return a.shrink(ctx, event.CauseWindow)
	}
	state := a.Log.State()
	moment, sinceTask := compact.MidTask, state.Steps-state.TaskEndStep
	switch {
	case !state.Epoch.Pointers || state.LastReply == 0:
		return nil
	case time.Since(state.LastReplyTime) > llm.CacheLifetime:
		moment = compact.CacheExpired
	case state.TaskEndStep > 0 && sinceTask < stepsToCompress:
		return nil
	case state.TaskEndStep > 0 && sinceTask == stepsToCompress:
		moment = compact.TaskEnd
	}
	if snip, pays := a.budget().SnipForCost(a.Log.Context(), moment); pays {
		return a.apply(ctx, snip)
	}
	return nil
}

func (a *Agent) nextTokens() int { return a.Log.Context().Build().Size().Tokens }

// apply records a compaction, and begins the epoch that has it.
func (a *Agent) apply(ctx context.Context, compaction event.Payload) error {
	if err := a.Log.Append(compaction); err != nil {
		return err
	}
	return a.restart(ctx, session.EpochEnd(compaction))
}

// shrink makes the next request fit, by the mildest means that will do: a snip, then summaries, then a harsh snip.
func (a *Agent) shrink(ctx context.Context, cause event.Cause) error {
	budget := a.budget()
	for range maxCollapses {
		snip, enough := budget.SnipForRoom(a.Log.Context(), cause)
		if enough {
			return a.apply(ctx, snip)
		}
		// Far past the limit, as after a change of model, a summary could take only a sliver at a time.
		if snip.Before > 2*budget.Limit && len(snip.IDs) > 0 {
			if err := a.apply(ctx, snip); err != nil {
				return err
			}
		}
		before := a.nextTokens()
		if a.Log.State().Steps < a.noCollapseBefore && !budget.Full(budget.SnipToFit(a.Log.Context(), cause).After) {
			break
		}
		if err := a.collapse(ctx, cause, budget.Collapses(a.Log.Context(), false, "")); errors.Is(err, errNoSummary) {
			break
		} else if err != nil {
			return err
		}
		if after := a.nextTokens(); !budget.Full(after) || after >= before {
			break
		}
	}
	return a.snipToFit(ctx, cause)
}

func (a *Agent) snipToFit(ctx context.Context, cause event.Cause) error {
	budget := a.budget()
	if !budget.Full(a.nextTokens()) {
		return nil
	}
	snip, _ := budget.SnipForRoom(a.Log.Context(), cause)
	if snip.After > budget.Limit {
		snip = budget.SnipToFit(a.Log.Context(), cause)
	}
	// A sliver is not worth a cache miss, unless the request would not go through without it.
	if saved := snip.Before - snip.After; saved > budget.Limit/20 || saved > 0 && snip.Before > budget.Limit {
		if err := a.apply(ctx, snip); err != nil {
			return err
		}
	}
	if size := a.Log.Context().Build().Size(); size.Tokens > budget.Window {
		return &event.Problem{
			Code: event.ProblemOverflow,
			Cause: fmt.Sprintf("Even compacted, the request has about %d tokens (prefix %d, history %d, tail %d), and the window holds %d.",
				size.Tokens, size.Prefix, size.History, size.Tail, budget.Window),
			Remedy: "Release what you pinned, shorten the instruction files, or use a model with a larger window; check llm.contextWindow too.",
		}
	}
	return nil
}

// recoverFromOverflow learns that the window is smaller than was thought, and shrinks the request to it.
func (a *Agent) recoverFromOverflow(ctx context.Context, refusal *llm.Error) error {
	state, refused := a.Log.State(), a.nextTokens()
	learned := *state.Limits
	if learned.Source != event.WindowLearned {
		learned.Source, learned.Claimed = event.WindowLearned, learned.Window
	}
	learned.Window = refusal.Window
	// With no figure from the provider, or one that the request seemed to fit, go by what was refused.
	if learned.Window == 0 || !compact.NewBudget(learned, a.Model.MaxTokens).Full(refused) {
		learned.Window = refused * 9 / 10
	}
	if learned.Window < min(smallRequestTokens, state.Limits.Window) && refusal.Window == 0 {
		// No model is that small, so this teaches nothing that lasts; compact all the same.
		return a.collapseOr(ctx, refusal)
	}
	if err := a.Log.Append(learned); err != nil {
		return err
	}
	if err := a.shrink(ctx, event.CauseRefusal); err != nil || a.nextTokens() < refused {
		return err
	}
	return refusal
}

func (a *Agent) collapseOr(ctx context.Context, refusal error) error {
	err := a.collapse(ctx, event.CauseRefusal, a.budget().Collapses(a.Log.Context(), false, ""))
	if errors.Is(err, errNoSummary) {
		return refusal
	}
	return err
}
