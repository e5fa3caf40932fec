package agent

import (
	"context"
	"errors"
	"fmt"

	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/llm"
)

// recoverFromOverflow shrinks a request that the provider refused as too long. It returns the refusal if it can't.
func (a *Agent) recoverFromOverflow(ctx context.Context, refusal *llm.Error) error {
	refused := a.nextTokens()
	if named, reply := refusal.Window, a.Model.MaxTokens; named > 0 && reply > named/2 && refused+reply > named {
		refusal.Remedy = fmt.Sprintf("The provider counts llm.maxTokens (%d) against its window of %d. Lower it to %d or less.", reply, named, named/4)
		return refusal
	}
	learned, err := a.learnWindow(refusal, refused)
	if err == nil && learned {
		err = a.shrink(ctx, event.CauseRefusal)
	} else if err == nil {
		err = a.collapse(ctx, event.CauseRefusal, "")
	}
	if errors.Is(err, errNoSummary) || err == nil && a.nextTokens() >= refused {
		return refusal
	}
	return err
}

// learnWindow records the window that a refusal names or implies, unless that is too small to work in.
func (a *Agent) learnWindow(refusal *llm.Error, refused int) (learned bool, err error) {
	limits := *a.Log.State().Limits
	if limits.Source != event.WindowLearned {
		limits.Source, limits.Claimed = event.WindowLearned, limits.Window
	}
	limits.Window = refusal.Window
	// With no figure from the provider, or one that the request seemed to fit, go by what was refused.
	if limits.Guessed = limits.Window == 0 || !compact.NewBudget(limits, a.Model.MaxTokens).Full(refused); limits.Guessed {
		limits.Window = refused * 9 / 10
	}
	if limits.Window < leastWindow {
		return false, nil
	}
	return true, a.Log.Append(limits)
}

// Below this, the prefix and an archive leave no room for a step.
const leastWindow = 6_000
