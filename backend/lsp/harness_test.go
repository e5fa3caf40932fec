package lsp_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"transom/backend/lsp"
	"transom/backend/sandbox"
	"transom/backend/workspace"
	"transom/backend/workspace/workspacetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const ample = time.Minute

type rig struct {
	*lsp.Manager
	project workspacetest.Project
	t       *testing.T
	trusted atomic.Bool
	news    chan struct{}
}

func newRig(t *testing.T, project workspacetest.Project, entries ...string) *rig {
	t.Helper()
	r := &rig{project: project, t: t, news: make(chan struct{}, 1)}
	r.trusted.Store(true)
	var specs []lsp.Spec
	for _, entry := range entries {
		spec, err := lsp.ParseSpec(entry)
		project.Must(err)
		specs = append(specs, spec)
	}
	r.Manager = lsp.NewManager(lsp.Options{Workspace: project.Workspace, RestartDelay: time.Millisecond, Settings: func() lsp.Settings {
		return lsp.Settings{Specs: specs, Trusted: r.trusted.Load, Sandbox: func() *sandbox.Policy { return nil }}
	}})
	r.Listen(func() {
		select {
		case r.news <- struct{}{}:
		default:
		}
	})
	t.Cleanup(r.Close)
	return r
}

func (r *rig) file(name string) workspace.Path { return r.project.PathOf(r.project.Abs(name)) }

// until waits for a report with the given digest: each server's state and crashes, then each problem's place.
func (r *rig) until(want string) lsp.LanguageReport {
	r.t.Helper()
	giveUp := time.After(ample)
	for {
		report := r.Report(0)
		var parts []string
		for _, server := range report.Servers {
			parts = append(parts, fmt.Sprint(server.State, " ", server.Crashes))
		}
		for _, file := range report.Files {
			for _, problem := range file.Problems {
				parts = append(parts, fmt.Sprintf("%s:%d:%d", file.Path, problem.Range.Start.Line, problem.Range.Start.Column))
			}
		}
		if strings.Join(parts, ", ") == want {
			return report
		}
		select {
		case <-r.news:
		case <-giveUp:
			r.t.Fatalf("got %q, want %q", parts, want)
		}
	}
}

// write changes a file as the agent does, and returns the errors that this caused.
func (r *rig) write(name, content string, patience time.Duration) string {
	check := r.BeginCheck(r.t.Context(), []workspace.Path{r.file(name)}, patience)
	r.project.Write(name, content)
	var lines []string
	for _, e := range check.End(r.t.Context()) {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message))
	}
	return strings.Join(lines, "\n")
}

func equal[Value comparable](t *testing.T, got, want Value) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got the error %v, want %q", err, want)
	}
}
