package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/session"
)

const (
	// After a task's end the agent gets this many steps to compress, since a snip just before that is a wasted miss.
	stepsToCompress = 3
	// After a summary has failed, snips alone must do for this many steps, and more each time.
	stepsAfterFailure = 10
	maxCollapses      = 20
)

// makeRoom compacts the history if the user asked for it, if the window is full, or if it pays.
func (a *Agent) makeRoom(ctx context.Context) error {
	if err := a.compactIfAsked(ctx); err != nil {
		return err
	}
	if err := a.fitImages(ctx); err != nil {
		return err
	}
	if a.budget().Full(a.nextTokens()) {
		return a.shrink(ctx, event.CauseWindow)
	}
	state := a.Log.State()
	moment, sinceTask := compact.MidTask, state.Steps-state.TaskEndStep
	switch {
	case !state.Epoch.Pointers || state.LastReply == 0:
		return nil
	case time.Since(state.LastReplyTime) > state.Epoch.Wire.CacheLifetime():
		moment = compact.CacheExpired
	case state.TaskEndStep > 0 && sinceTask < stepsToCompress:
		moment = compact.AgentMayCompress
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

// compactIfAsked carries out a /compact that came during the run. A failure has its own event, and the work goes on.
func (a *Agent) compactIfAsked(ctx context.Context) error {
	if requested := a.Log.State().Compact; requested != nil {
		if err := a.collapseAll(ctx, requested.Focus); !errors.Is(err, errNoSummary) {
			return err
		}
	}
	return nil
}

// shrink makes the next request fit, by the mildest means that will do: a snip, then summaries, then the last resorts.
func (a *Agent) shrink(ctx context.Context, cause event.Cause) error {
	if err := a.refit(ctx, cause); err != nil {
		return err
	}
	for round := 0; round < maxCollapses && a.budget().Full(a.nextTokens()); round++ {
		snip, enough := a.budget().SnipForRoom(a.Log.Context(), cause)
		// Far past the limit, as after a change of model, a summary could take only a sliver at a time.
		if enough || snip.Before > 2*a.budget().Limit && len(snip.IDs) > 0 {
			if err := a.apply(ctx, snip); err != nil || enough {
				return err
			}
		}
		if a.Log.State().Steps < a.noCollapseBefore {
			break
		}
		if err := a.collapse(ctx, cause, ""); errors.Is(err, errNoSummary) {
			break
		} else if err != nil {
			return err
		}
	}
	return a.forceToFit(ctx, cause)
}

// refit cuts the instructions and the archive to a window that has become smaller.
func (a *Agent) refit(ctx context.Context, cause event.Cause) error {
	if archive, smaller := a.budget().Refit(a.Log.Context(), cause); smaller {
		return a.apply(ctx, archive)
	}
	if state := a.Log.State(); state.Limits.Window < state.Epoch.Window {
		return a.restart(ctx, "the window is smaller than it was")
	}
	return nil
}

func (a *Agent) forceToFit(ctx context.Context, cause event.Cause) error {
	budget := a.budget()
	if !budget.Full(a.nextTokens()) {
		return nil
	}
	snip, _ := budget.SnipForRoom(a.Log.Context(), cause)
	if snip.After > budget.Limit {
		if archive, possible := budget.ArchiveUnsummarised(a.Log.Context(), cause); possible && budget.Full(budget.SnipToFit(a.Log.Context(), cause).After) {
			if err := a.apply(ctx, archive); err != nil {
				return err
			}
		}
		snip = budget.SnipToFit(a.Log.Context(), cause)
	}
	// A sliver is not worth a cache miss, unless the request would not go through without it.
	if saved := snip.Before - snip.After; saved > budget.Limit/20 || saved > 0 && snip.Before > budget.Limit {
		if err := a.apply(ctx, snip); err != nil {
			return err
		}
	}
	// A window that was learned may be out of date, and only a request can show that.
	if size := a.Log.Context().Build().Size(); size.Tokens > budget.Window && a.Log.State().Limits.Source != event.WindowLearned {
		return &event.Problem{
			Code: event.ProblemOverflow,
			Cause: fmt.Sprintf("Even compacted, the request has about %d tokens (prefix %d, history %d, tail %d), and the window holds %d.",
				size.Tokens, size.Prefix, size.History, size.Tail, budget.Window),
			Remedy: "Release what you pinned, shorten your prompt modules, or use a model with a larger window; check llm.contextWindow too.",
		}
	}
	return nil
}
