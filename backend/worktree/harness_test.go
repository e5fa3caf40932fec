package worktree

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/workspace"
)

func TestMain(m *testing.M) {
	os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	os.Exit(m.Run())
}

type files = map[string]string

// fixture is a repository with a project in it.
type fixture struct {
	*testing.T
	Shelf
	top  string
	into *workspace.Workspace
}

func newFixture(t *testing.T, prefix string, committed files) *fixture {
	t.Parallel()
	dir := must(filepath.EvalSymlinks(t.TempDir()))
	f := &fixture{T: t, top: filepath.Join(dir, "my repo")}
	f.Shelf = Shelf{Home: filepath.Join(dir, "home"), Project: filepath.Join(f.top, prefix)}
	f.ok(os.MkdirAll(f.Project, 0o777))
	f.into = must(workspace.Open(f.Project))
	f.git(f.top, "init", "-q", "-b", "main", "--template=")
	if committed != nil {
		f.write(f.top, committed)
		f.commit(f.top)
	}
	return f
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) git(dir string, args ...string) string {
	f.Helper()
	output, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=A", "-c", "user.email=a@example.com"}, args...)...).CombinedOutput()
	if err != nil {
		f.Fatalf("git %v: %s", args, output)
	}
	return strings.TrimSpace(string(output))
}

func (f *fixture) commit(dir string) {
	f.git(dir, "add", "-A")
	f.git(dir, "commit", "-qm", "Commit")
}

// write takes "" for a removal, "-> " before a link's target, and "#!" for the start of an executable.
func (f *fixture) write(dir string, contents files) {
	for name := range contents {
		_ = os.Remove(filepath.Join(dir, name))
	}
	for name, content := range contents {
		abs, mode := filepath.Join(dir, name), os.FileMode(0o644)
		if content == "" {
			continue
		}
		f.ok(os.MkdirAll(filepath.Dir(abs), 0o777))
		if strings.HasPrefix(content, "#!") {
			mode = 0o755
		}
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			f.ok(os.Symlink(target, abs))
		} else {
			f.ok(os.WriteFile(abs, []byte(content), mode))
		}
	}
}

func (f *fixture) expect(dir string, contents files) {
	f.Helper()
	for name, want := range contents {
		found := look(dir, name)
		got := string(found.data)
		if found.form == link {
			got = "-> " + got
		}
		if got != want || found.executable != strings.HasPrefix(want, "#!") {
			f.Errorf("%s = %q (executable: %v), want %q", name, got, found.executable, want)
		}
	}
}

func (f *fixture) open(order Order) *Tree {
	f.Helper()
	tree, done, err := f.Open(f.Context(), order)
	f.ok(err)
	done()
	return tree
}

func (f *fixture) merge(tree *Tree) map[string]event.ConflictKind {
	plan := must(tree.Plan(f.Context(), f.into))
	f.ok(plan.Apply(f.Context()))
	conflicts := map[string]event.ConflictKind{}
	for _, conflict := range plan.Conflicts() {
		conflicts[conflict.Path] = conflict.Kind
	}
	return conflicts
}
