package agent

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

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

// Compact is a run that does nothing but carry out /compact.
func (a *Agent) Compact(ctx context.Context) error {
	if err := a.Prepare(ctx, a.Log); err != nil {
		return err
	}
	return a.collapseAll(ctx, a.Log.State().Compact.Focus)
}

// collapseAll archives all history, in several summaries if it is more than one request holds.
func (a *Agent) collapseAll(ctx context.Context, focus string) error {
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
	for spans, tries := plan(), 0; len(spans) > 0 && tries < summaryTries; tries++ {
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

// summarise records a failure of the model, and returns an empty summary for it. Its error ends the run.
func (a *Agent) summarise(ctx context.Context, span event.SummaryRequest) (written summary, err error) {
	sent, body, err := a.store(a.Log.Context().BuildSummary(span), &span)
	if err != nil {
		return written, err
	}
	reply, err := a.streamWithRetries(ctx, sent.Step, body, func(event.DeltaKind, string) {})
	problem, known := errors.AsType[*event.Problem](err)
	if err != nil && (!known || ctx.Err() != nil) {
		return written, err
	}
	if refusal, ok := errors.AsType[*llm.Error](err); ok && refusal.Code == event.ProblemOverflow && refusal.Window > 0 {
		if _, err := a.learnWindow(refusal, sent.Size.Tokens); err != nil {
			return written, err
		}
	}
	written = summaryIn(reply)
	if written.Detailed = strings.TrimSpace(written.Detailed); written.Detailed == "" && problem == nil {
		problem = &event.Problem{Code: event.ProblemSummary, Cause: "The model gave no summary.", Remedy: "History is unchanged."}
	}
	saved := a.Log.Append(event.SummaryReceived{Step: sent.Step, Usage: reply.Usage, Problem: problem})
	// A shorter span won't mend a key, a bill or an address.
	if known && slices.Contains([]event.ProblemCode{event.ProblemAuth, event.ProblemQuota, event.ProblemUnreachable, event.ProblemInternal}, problem.Code) {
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
