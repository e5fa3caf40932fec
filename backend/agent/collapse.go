package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/llm"
)

const (
	summaryTries = 3
	// A reply that was cut off, or that came with a call, is a summary only if it has this many bytes.
	substantialSummary = 400
)

var errNoSummary error = &event.Problem{
	Code:   event.ProblemSummary,
	Cause:  "The history could not be summarised, and is unchanged.",
	Remedy: "Try again later, or choose another llm.model.",
}

// notForLength are the failures that a shorter span won't mend.
var notForLength = []event.ProblemCode{
	event.ProblemAuth, event.ProblemQuota, event.ProblemUnreachable, event.ProblemInternal, event.ProblemTools, event.ProblemImage,
}

// Compact is a run that does nothing but carry out /compact.
func (a *Agent) Compact(ctx context.Context) error {
	focus := a.Log.State().Compact.Focus
	for {
		if err := a.Prepare(ctx, a.Log); err != nil {
			return err
		}
		if again, err := a.adapt(ctx, a.collapseAll(ctx, focus)); err != nil {
			return err
		} else if !again {
			return a.afterCompaction(ctx)
		}
	}
}

// collapseAll archives all history, in several summaries if it is more than one request holds.
func (a *Agent) collapseAll(ctx context.Context, focus string) error {
	if err := a.preCompact(ctx, "manual", focus); err != nil {
		return err
	}
	if err := a.refit(ctx, event.CauseUser); err != nil {
		return err
	}
	for range maxCollapses {
		if err := a.collapse(ctx, event.CauseUser, focus); err != nil {
			return err
		}
		if len(a.Log.Context().Boundaries()) == 0 {
			break
		}
	}
	return nil
}

// collapse has the model summarise the longest span that it can. If it can do none, history is unchanged.
func (a *Agent) collapse(ctx context.Context, cause event.Cause, focus string) error {
	plan := func() []event.SummaryRequest {
		return a.budget().Collapses(a.Log.Context(), cause == event.CauseUser, focus)
	}
	spans := plan()
	if cause != event.CauseUser && len(spans) > 0 {
		if err := a.preCompact(ctx, "auto", ""); errors.Is(err, errCompactionBlocked) {
			spans = nil
		} else if err != nil {
			return err
		}
	}
	for tries := 0; len(spans) > 0 && tries < summaryTries; tries++ {
		span, budget := spans[0], a.budget()
		summary, err := a.summarise(ctx, span)
		if err != nil {
			return err
		}
		if summary.Detailed != "" {
			files, _ := a.snapshots(ctx, summary.KeepFiles)
			archive := budget.Archive(a.Log.Context(), cause, span.Through, summary.Detailed, summary.Brief, files)
			if cause != event.CauseUser && archive.After >= archive.Before {
				break // and a shorter span would do no better
			}
			a.hooked.compacted = true
			return a.apply(ctx, archive)
		}
		if spans = spans[1:]; a.budget() != budget {
			spans = plan()
		}
	}
	a.failedCollapses++
	a.noCollapseBefore = a.Log.State().Steps + stepsAfterFailure*a.failedCollapses
	return errNoSummary
}

// summary has the shape of compress_history's arguments, since a model may well answer with that call.
type summary struct {
	Detailed  string   `json:"detailed"`
	Brief     string   `json:"brief"`
	KeepFiles []string `json:"keep_files"`
}

// summarise asks the cheap model first, if there is one and the span fits its window.
func (a *Agent) summarise(ctx context.Context, span event.SummaryRequest) (written summary, err error) {
	cheap, limits, err := a.World.Cheap(ctx)
	if err == nil && cheap.Provider != nil && !compact.NewBudget(limits, cheap.MaxTokens).Full(a.Log.Context().BuildSummary(span).Size().Tokens) {
		if written, err = a.summariseWith(ctx, cheap, &limits.Prices, span); written.Detailed != "" {
			return written, err
		}
	}
	if err != nil && ctx.Err() == nil {
		err = a.warn(event.NoticeCheapModel, "The cheap model failed, so the session's own writes the summary. "+err.Error())
	}
	if err != nil {
		return written, err
	}
	return a.summariseWith(ctx, a.Model, nil, span)
}

// summariseWith records a failure of the model, and returns an empty summary for it. Prices are nil for the session's own model.
func (a *Agent) summariseWith(ctx context.Context, model Model, prices *event.Prices, span event.SummaryRequest) (written summary, err error) {
	sent, body, err := a.store(model, a.Log.Context().BuildSummary(span), event.RequestSent{Summary: &span, Prices: prices})
	if err != nil {
		return written, err
	}
	reply, err := a.streamWithRetries(ctx, model, sent.Step, body, func(event.DeltaKind, string) {})
	problem, known := errors.AsType[*event.Problem](err)
	if err != nil && (!known || ctx.Err() != nil) {
		return written, err
	}
	refusal, refused := errors.AsType[*llm.Error](err)
	if refused && prices == nil && refusal.Code == event.ProblemOverflow && refusal.Window > 0 {
		if _, err := a.learnWindow(refusal, sent.Size.Tokens); err != nil {
			return written, err
		}
	}
	if err == nil {
		a.Meter.add(model, reply.Usage, *cmp.Or(prices, &a.Log.State().Limits.Prices))
	}
	written = summaryIn(reply)
	if written.Detailed = strings.TrimSpace(written.Detailed); written.Detailed == "" && problem == nil {
		problem = &event.Problem{Code: event.ProblemSummary, Cause: "The model gave no summary.", Remedy: "History is unchanged."}
	}
	saved := a.Log.Append(event.SummaryReceived{Step: sent.Step, Usage: reply.Usage, Problem: problem})
	if known && slices.Contains(notForLength, problem.Code) || refused && refusal.Parameter != "" {
		return written, err
	}
	return written, saved
}

func summaryIn(reply llm.Reply) (written summary) {
	for _, call := range reply.Calls {
		if call.Name == "compress_history" && json.Unmarshal([]byte(call.Arguments), &written) == nil {
			return written
		}
	}
	plain := len(reply.Calls) == 0 && reply.Finish == event.FinishStop
	if plain || len(reply.Text) >= substantialSummary && reply.Finish != event.FinishFiltered {
		written.Detailed = reply.Text
	}
	return written
}
