//go:build unix

package checkpoint

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"transom/backend/event"
	"transom/backend/store"
)

func must[Value any](value Value, err error) Value {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// rig is a project with a recorder. Another recorder on it stands for another process, since they share only files and locks.
type rig struct {
	*Recorder
	t    testing.TB
	root string
	busy *sync.Map
}

func newRig(t testing.TB, setup string) *rig {
	return rigAt(t, must(filepath.EvalSymlinks(t.TempDir())), t.TempDir(), setup)
}

func rigAt(t testing.TB, root, home, setup string) *rig {
	data := must(store.Open(home))
	r := &rig{t: t, root: root, busy: &sync.Map{}}
	r.Recorder = NewRecorder(Options{Store: data, Root: root, HasJob: func(session string) bool {
		_, found := r.busy.Load(session)
		return found
	}})
	t.Cleanup(func() {
		r.Close()
		data.Close()
	})
	if setup != "" {
		r.sh(setup)
	}
	return r
}

func (r *rig) another() *rig { return rigAt(r.t, r.root, r.options.Store.Home(), "") }

func (r *rig) sh(script string) string {
	r.t.Helper()
	command := exec.Command("sh", "-ec", "umask 022\n"+script)
	command.Dir = r.root
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com")
	output, err := command.CombinedOutput()
	if err != nil {
		r.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

func (r *rig) begin(session string) *Span {
	return must(r.Begin(r.t.Context(), Work{Session: session, CallID: "call of " + session}))
}

func (r *rig) command(script string) *event.FilesChanged {
	r.t.Helper()
	span := r.begin("a")
	r.sh(script)
	return must(span.End())
}

func (r *rig) write(path, content string) error {
	abs := absolute(r.root, path)
	check(os.MkdirAll(filepath.Dir(abs), 0o755))
	return os.WriteFile(abs, []byte(content), 0o644)
}

func (r *rig) tool(session, path, content string) *event.FilesChanged {
	span := must(r.Begin(r.t.Context(), Work{Session: session, CallID: "edit", Paths: []string{path}}))
	check(r.write(path, content))
	return must(span.End())
}

func (r *rig) save(path, content string) {
	check(r.ByUser([]string{path}, func() error { return r.write(path, content) }))
}

// describe gives a state with its content from the main store: "text", "->target", "/" for a folder, "-" for nothing.
func (r *rig) describe(state State) (text string) {
	switch state.Kind {
	case Absent:
		return "-"
	case Link:
		return "->" + string(must(r.options.Store.Blob(state.Blob)))
	case Folder:
		text = "/"
	case File:
		text = strings.TrimSpace(string(must(r.options.Store.Blob(state.Blob))))
	}
	if state.Mode != 0o644 && state.Kind == File || state.Mode != 0o755 && state.Kind == Folder {
		text += fmt.Sprintf("(%o)", state.Mode)
	}
	return text
}

// expect takes "path before after", with " ?" if uncertain, and "path: reason" for the uncovered.
func (r *rig) expect(changed *event.FilesChanged, want ...string) {
	r.t.Helper()
	var got []string
	if changed != nil {
		for _, change := range must(Load(r.options.Store, changed.Changes)) {
			line := change.Path + " " + r.describe(change.Before) + " " + r.describe(change.After)
			if change.Uncertain {
				line += " ?"
			}
			got = append(got, line)
		}
		for _, left := range changed.Uncovered {
			got = append(got, left.Path+": "+left.Reason)
		}
		if got == nil {
			r.t.Error("an event tells of nothing")
		}
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func (r *rig) expectUncovered(want ...string) {
	r.t.Helper()
	var changed *event.FilesChanged
	if left := must(r.Uncovered(r.t.Context())); len(left) > 0 {
		changed = &event.FilesChanged{Uncovered: left}
	}
	r.expect(changed, want...)
}

func (r *rig) expectLate(session, callID string, want ...string) {
	r.t.Helper()
	switch late := must(r.CatchUp(r.t.Context(), session)); {
	case len(late) == 0:
		r.expect(nil, want...)
	case len(late) > 1 || late[0].CallID != callID:
		r.t.Errorf("got %+v, want one event for %s", late, callID)
	default:
		r.expect(&late[0], want...)
	}
}
