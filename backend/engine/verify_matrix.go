package engine

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"transom/backend/git"
	"transom/backend/knowledge"
	"transom/backend/search"
	"transom/backend/session"
)

// summaryOutputBytes is how much of a failing command's output a summary quotes.
const summaryOutputBytes = 600

// UncheckedReason says why nothing is known of an invariant.
type UncheckedReason string

// The reasons.
const (
	UncheckedNoCommand      UncheckedReason = "no_command"
	UncheckedNotRun         UncheckedReason = "not_run"
	UncheckedDenied         UncheckedReason = "denied"
	UncheckedCommandChanged UncheckedReason = "command_changed"
	UncheckedCodeChanged    UncheckedReason = "code_changed"
)

var uncheckedInWords = map[UncheckedReason]string{
	UncheckedNoCommand:      "it has no command",
	UncheckedNotRun:         "its command has not run",
	UncheckedDenied:         "its command was not allowed",
	UncheckedCommandChanged: "its command has changed since it ran",
	UncheckedCodeChanged:    "the files have changed since it ran",
}

// MatrixRow is an invariant as it stands now. Last is its latest result, even a stale one.
type MatrixRow struct {
	knowledge.Invariant
	State  knowledge.InvariantState   `json:"state"`
	Reason UncheckedReason            `json:"reason,omitempty"`
	Last   *knowledge.InvariantResult `json:"last,omitempty"`
}

// TaskMatrix has a row for each invariant of a task.
type TaskMatrix struct {
	Rows []MatrixRow `json:"rows"`
}

func (m TaskMatrix) count(state knowledge.InvariantState) (n int) {
	for _, row := range m.Rows {
		if row.State == state {
			n++
		}
	}
	return n
}

// Verified, Failing and Unchecked count the rows.
func (m TaskMatrix) Verified() int  { return m.count(knowledge.InvariantVerified) }
func (m TaskMatrix) Failing() int   { return m.count(knowledge.InvariantFailing) }
func (m TaskMatrix) Unchecked() int { return m.count(knowledge.InvariantUnchecked) }

// Counts is one sentence.
func (m TaskMatrix) Counts() string {
	if len(m.Rows) == 0 {
		return "The task has no invariants to verify."
	}
	return fmt.Sprintf("Invariants: %d verified, %d failing, %d unchecked.", m.Verified(), m.Failing(), m.Unchecked())
}

// Summary is the counts, and then the rows that are not verified.
func (m TaskMatrix) Summary() string {
	lines := []string{m.Counts()}
	for _, row := range m.Rows {
		switch row.State {
		case knowledge.InvariantFailing:
			lines = append(lines, fmt.Sprintf("%s is failing: %s", row.ID, session.TitleOf(row.Text)))
			// Indented, so that none of it can pass for a row.
			for line := range strings.Lines("$ " + row.Command + "\n" + lastOf(strings.TrimSpace(row.Last.Output), summaryOutputBytes)) {
				lines = append(lines, "    "+strings.TrimSuffix(line, "\n"))
			}
		case knowledge.InvariantUnchecked:
			lines = append(lines, fmt.Sprintf("%s is unchecked: %s.", row.ID, row.Why()))
		}
	}
	return strings.Join(lines, "\n")
}

// Why says in words why a row is unchecked.
func (r MatrixRow) Why() string { return uncheckedInWords[r.Reason] }

// lastOf keeps the end of an output, where a failure is usually named.
func lastOf(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return "…" + strings.ToValidUTF8(text[len(text)-bytes:], "")
}

// matrixOf judges the results against the files, whose name is asked for only if a result needs it.
func matrixOf(invariants []knowledge.Invariant, results []knowledge.InvariantResult, code func() string) TaskMatrix {
	matrix := TaskMatrix{Rows: make([]MatrixRow, len(invariants))}
	for i, invariant := range invariants {
		row := MatrixRow{Invariant: invariant, State: knowledge.InvariantUnchecked}
		if at := slices.IndexFunc(results, func(result knowledge.InvariantResult) bool { return result.ID == invariant.ID }); at >= 0 {
			row.Last = &results[at]
		}
		switch last := row.Last; {
		case !hasCommand(invariant):
			row.Reason, row.Last = UncheckedNoCommand, nil
		case last == nil:
			row.Reason = UncheckedNotRun
		case last.Command != invariant.Command:
			row.Reason = UncheckedCommandChanged
		case last.Denied:
			row.Reason = UncheckedDenied
		case last.State == knowledge.InvariantUnchecked:
			row.Reason = UncheckedNotRun
		case !slices.Contains(last.Code, code()):
			row.Reason = UncheckedCodeChanged
		default:
			row.State = last.State
		}
		matrix.Rows[i] = row
	}
	return matrix
}

func hasCommand(invariant knowledge.Invariant) bool {
	return strings.TrimSpace(invariant.Command) != ""
}

func (e *Engine) matrixNow(ctx context.Context, d knowledge.TaskDossier, unmerged bool) TaskMatrix {
	return matrixOf(d.Design.Invariants, d.Verification.Results, sync.OnceValue(func() string {
		if !unmerged {
			return e.project().contents(ctx).All
		}
		// Files that can't be looked at have no name, so their results count as stale.
		repository, err := git.Open(ctx, e.project().Root())
		if err != nil {
			return ""
		}
		contents, _ := repository.BranchContents(ctx, knowledge.Branch(d.ID), isKnowledge)
		return contents.All
	}))
}

// isKnowledge picks the files that a verification itself changes.
func isKnowledge(path string) bool { return strings.Contains("/"+path, "/"+knowledge.Folder+"/") }

// contents names the files of the engine's folder. Where git can't tell, their sizes and times do.
func (e *Engine) contents(ctx context.Context) git.Contents {
	if repository, err := git.Open(ctx, e.Root()); err == nil && !repository.Ignored(ctx) {
		if contents, err := repository.Contents(ctx, isKnowledge); err == nil {
			return contents
		}
	}
	sum, folder := sha256.New(), e.options.Workspace
	search.Walk(ctx, folder, folder.PathOf(folder.Root()), func(entry search.Entry) bool {
		if info, err := os.Lstat(entry.Abs); err == nil && !isKnowledge(entry.Name) {
			fmt.Fprintln(sum, entry.Name, info.Size(), info.ModTime().UnixNano())
		}
		return true
	})
	return git.Contents{All: fmt.Sprintf("%x", sum.Sum(nil)[:12])}
}
