package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/prompt"
	"transom/backend/tool"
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
	for range maxCollapses {
		if err := a.collapse(ctx, event.CauseUser, a.budget().Collapses(a.Log.Context(), true, focus)); err != nil {
			return err
		}
		if len(a.Log.Context().Boundaries()) == 0 {
			break
		}
	}
	return nil
}

// collapse has the model summarise the first of the spans that it can. If it can do none, history is unchanged.
func (a *Agent) collapse(ctx context.Context, cause event.Cause, spans []event.SummaryRequest) error {
	for _, span := range spans {
		summary, err := a.summarise(ctx, span)
		if err != nil {
			return err
		}
		if summary.Detailed != "" {
			files, _ := a.snapshots(ctx, summary.KeepFiles)
			return a.apply(ctx, a.budget().Archive(a.Log.Context(), cause, span.Through, summary.Detailed, summary.Brief, files))
		}
	}
	a.noCollapseBefore = a.Log.State().Steps + stepsAfterFailure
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
	reply, err := a.streamWithRetries(ctx, sent.Step, body, nil)
	problem, known := errors.AsType[*event.Problem](err)
	switch {
	case err != nil && (!known || ctx.Err() != nil):
		return written, err
	case err != nil:
	case len(reply.Calls) == 0 && reply.Finish != event.FinishFiltered:
		written.Detailed = reply.Text
	case len(reply.Calls) > 0 && reply.Calls[0].Name == "compress_history":
		_ = json.Unmarshal([]byte(reply.Calls[0].Arguments), &written) // what can't be read is no summary
	}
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

// compress is the compress_history tool. The reply that called it stays, so that its other calls keep their results.
func (a *Agent) compress(ctx context.Context, detailed, brief string, keepFiles []string) (report string, err error) {
	state, budget := a.Log.State(), a.budget()
	if len(detailed) > budget.SummaryBytes() {
		return "", fmt.Errorf("the summary may have %d bytes, and this has %d. History is unchanged; write a shorter one", budget.SummaryBytes(), len(detailed))
	}
	var through int64
	for _, boundary := range a.Log.Context().Boundaries() {
		if boundary.Through < state.LastReply && boundary.Through <= cmp.Or(state.Milestone, state.LastReply) {
			through = boundary.Through
		}
	}
	if through == 0 || a.Log.Context().IsArchived(through) {
		return "", errors.New("there is nothing to compress yet; go on with the work")
	}
	files, skipped := a.snapshots(ctx, keepFiles)
	archive := budget.Archive(a.Log.Context(), event.CauseAgent, through, detailed, brief, files)
	report = "The history is now the archive above. Go on with the work."
	if len(skipped) > 0 {
		report += " These files are not in it, so read them if you need them: " + strings.Join(skipped, ", ")
	}
	return report, a.Log.Append(archive)
}

// snapshots reads files as file_read would, as far as the budget goes and the gate allows without asking.
func (a *Agent) snapshots(ctx context.Context, paths []string) (files []event.Snapshot, skipped []string) {
	budget := a.budget()
	room := budget.Files()
	for _, path := range paths {
		reading := &quietSession{callSession: callSession{agent: a, limits: tool.Limits{ResultBytes: budget.ResultBytes(1)}}}
		file, read := a.snapshot(ctx, reading, path)
		switch tokens := prompt.EstimateTokens(file.Text); {
		case slices.Contains(files, file):
		case !read || tokens > room || a.Log.Append(reading.held...) != nil:
			skipped = append(skipped, path)
		default:
			files, room = append(files, file), room-tokens
		}
	}
	return files, skipped
}

// quietSession holds back what a read records, until it is sure that the model will see the file.
type quietSession struct {
	callSession
	held []event.Payload
}

func (s *quietSession) Record(payload event.Payload) error {
	s.held = append(s.held, payload)
	return nil
}

func (a *Agent) snapshot(ctx context.Context, reading tool.Session, path string) (file event.Snapshot, read bool) {
	arguments, _ := json.Marshal(map[string]string{"path": path})
	action, err := a.toolNamed("file_read").Prepare(ctx, reading, string(arguments))
	if err != nil || a.Gate.Judge(permission.ReadOnly, action.Intent).Decision != permission.Allow {
		return file, false
	}
	result, err := action.Run(ctx)
	return event.Snapshot{Path: result.Display.Path, Text: result.Content}, err == nil
}
