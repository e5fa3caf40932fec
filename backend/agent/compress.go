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
	if through == 0 || state.Compressed == state.LastReply {
		return "", errors.New("there is nothing to compress yet; go on with the work")
	}
	if err := a.preCompact(ctx, "auto", ""); err != nil {
		return "", err
	}
	a.hooked.compacted = true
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
	rules, err := a.World.Rules()
	if err != nil {
		return nil, paths
	}
	budget := a.budget()
	room := budget.Files()
	for _, path := range paths {
		reading := &quietSession{callSession: callSession{agent: a, rules: rules, limits: tool.Limits{ResultBytes: budget.ResultBytes(1)}}}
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
	action, err := a.toolNamed(ctx, "file_read").Prepare(ctx, reading, string(arguments))
	action.Intent.Tool = "file_read"
	if err != nil || a.Gate.Judge(reading.Policy(), action.Intent).Decision != permission.Allow || !a.guardsPass(ctx, string(arguments), action.Intent) {
		return file, false
	}
	result, err := action.Run(ctx)
	return event.Snapshot{Path: result.Display.Path, Text: result.Content}, err == nil
}
