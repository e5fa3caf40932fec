package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fixture is a repository with one commit, of src/a.
type fixture struct {
	t   *testing.T
	dir string
}

func newFixture(t *testing.T) fixture {
	f := fixture{t, realDir(repository(t))}
	f.git("config", "user.name", "Test")
	f.git("config", "user.email", "test@example.com")
	return f
}

func (f fixture) git(args ...string) string {
	f.t.Helper()
	return git(f.t, f.dir, args...)
}

func (f fixture) path(name string) string    { return filepath.Join(f.dir, name) }
func (f fixture) write(name, content string) { write(f.t, f.path(name), content) }

func (f fixture) script(name, body string) string {
	f.write(name, "#!/bin/sh\n"+body+"\n")
	f.must(os.Chmod(f.path(name), 0o700))
	return f.path(name)
}

func (f fixture) read(name string) string {
	content, _ := os.ReadFile(f.path(name))
	return string(content)
}

func (f fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) fails(err error, want string) {
	f.t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		f.t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func (f fixture) open(trusted bool) Writer {
	f.t.Helper()
	r, err := Open(f.t.Context(), f.dir)
	f.must(err)
	return Writer{Repository: r, Trusted: trusted}
}

func (f fixture) switchTo(trusted bool, name string) (GitOutcome, error) {
	w := f.open(trusted)
	move, err := w.PlanSwitch(f.t.Context(), name)
	if err != nil {
		return GitOutcome{}, err
	}
	return w.Switch(f.t.Context(), move)
}

// expect takes "conflicted | staged | unstaged".
func (f fixture) expect(want string) {
	f.t.Helper()
	state, err := f.open(false).State(f.t.Context())
	f.must(err)
	var lists []string
	for _, list := range [][]GitChange{state.Conflicted, state.Staged, state.Unstaged} {
		var words []string
		for _, change := range list {
			words = append(words, strings.TrimSpace(fmt.Sprint(change.Kind, " ", change.Path, " ", change.From)))
		}
		lists = append(lists, strings.Join(words, ", "))
	}
	if got := strings.Join(lists, "|"); got != want {
		f.t.Errorf("got %q, want %q", got, want)
	}
}

func second[T any](_ T, err error) error { return err }

func TestStagingTakesNamesLiterally(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"*", "--all", ":(top)x", "a b\n\"c\"", "日本", "caf\xe9"} {
		if os.WriteFile(f.path(name), []byte(name), 0o600) != nil {
			continue // not every file system takes every name
		}
		asJSON := string([]rune(name))
		f.must(f.open(false).Stage(t.Context(), []string{asJSON}))
		if staged := f.git("diff", "--cached", "--name-only", "-z"); staged != name+"\x00" {
			t.Errorf("staging %q staged %q", name, staged)
		}
		if got, err := f.open(false).Compare(t.Context(), asJSON, "", true); got.After == "" || err != nil {
			t.Errorf("%q: got %+v, %v", name, got, err)
		}
		if patches, _, err := f.open(false).Patches(t.Context(), PatchQuery{Staged: true, Paths: []string{name}}); err != nil || len(patches) != 1 || !strings.Contains(patches[0].Text, "@@") {
			t.Errorf("%q: got %+v, %v", name, patches, err)
		}
		f.must(f.open(false).Unstage(t.Context(), []string{asJSON}))
		if staged := f.git("diff", "--cached", "--name-only"); staged != "" {
			t.Errorf("unstaging %q left %q", name, staged)
		}
	}
}

func TestRenamesAndAProjectInASubfolder(t *testing.T) {
	f := newFixture(t)
	f.git("mv", "src/a", "src/b")
	f.write("top", "")
	inner := fixture{t, f.path("src")}
	inner.expect("|renamed b a|untracked ../top")
	if got, err := inner.open(false).Compare(t.Context(), "b", "a", true); got.Before != "one" || got.After != "one" || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	f.fails(second(inner.open(false).Compare(t.Context(), "../../x", "", false)), "not in the repository")
	f.must(inner.open(false).Unstage(t.Context(), []string{"b"}))
	inner.expect("||deleted a, untracked b, untracked ../top")
	f.must(inner.open(false).Stage(t.Context(), nil))
	inner.expect("|renamed b a, added ../top|")
	patches, _, err := inner.open(false).Patches(t.Context(), PatchQuery{Staged: true})
	if err != nil || len(patches) != 1 || !strings.HasPrefix(patches[0].Text, "diff --git a/a b/b\n") {
		t.Errorf("got %+v, %v", patches, err)
	}
}

func TestAFirstCommitInAWorktreeAndOnADetachedHead(t *testing.T) {
	f := newFixture(t)
	f.must(os.RemoveAll(f.path(".git")))
	f.git("init", "--initial-branch", "main")
	f.git("config", "user.useConfigOnly", "true")
	f.write("b", "")
	f.fails(second(f.open(false).CommitOnly(t.Context(), "First", []string{"b"})), "user.name")
	f.git("config", "user.name", "Test")
	f.git("config", "user.email", "test@example.com")
	f.must(second(f.open(false).CommitOnly(t.Context(), "#1 First", []string{"src/a"})))
	f.expect("||untracked b")

	tree := fixture{t, filepath.Join(t.TempDir(), "tree")}
	f.git("worktree", "add", "--detach", tree.dir)
	tree.write("c", "")
	stamp := Stamp(tree.dir)
	f.must(second(tree.open(false).CommitOnly(t.Context(), "Second", []string{"c"})))
	tree.expect("||")
	if state, _ := tree.open(false).State(t.Context()); state.Branch != "" || state.Commit != tree.git("rev-parse", "--short=7", "HEAD") || Stamp(tree.dir) == stamp {
		t.Errorf("got %+v, stamp %q", state, stamp)
	}
	if log := tree.git("log", "--format=%s"); log != "Second\n#1 First" {
		t.Errorf("got %q", log)
	}
}

func TestCommitOnlyLeavesTheRestStaged(t *testing.T) {
	f := newFixture(t)
	commit(t, f.dir, "gone", "gone")
	commit(t, f.dir, "half", "half")
	commit(t, f.dir, "folder", "folder")
	f.git("mv", "src/a", "moved")
	f.write("half", "staged")
	f.git("add", "half")
	f.write("half", "later")
	f.write("new", "new")
	f.must(errors.Join(os.Remove(f.path("gone")), os.Remove(f.path("folder"))))
	f.write("folder/.env", "KEY")
	named := []string{"gone", "new", "folder"}
	if got, err := f.open(false).Compare(t.Context(), "folder", "", false); got != (GitComparison{Path: "folder", Before: "folder"}) || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}

	f.script(".git/hooks/pre-commit", "echo lint says no; exit 1")
	index := f.read(".git/index")
	f.fails(second(f.open(true).CommitOnly(t.Context(), "Mine", named)), "lint says no")
	if f.read(".git/index") != index {
		t.Error("a failed commit changed the index")
	}

	f.script(".git/hooks/pre-commit", "echo formatted > new; git add new")
	f.must(second(f.open(true).CommitOnly(t.Context(), "Mine", named)))
	if got := f.git("show", "--name-status", "--no-renames", "--format=%s"); got != "Mine\n\nD\tfolder\nD\tgone\nA\tnew" {
		t.Errorf("got %q", got)
	}
	f.expect("|modified half, renamed moved src/a|modified half, untracked folder/.env")
	if got := f.git("show", ":half", "HEAD:new"); got != "stagedformatted" {
		t.Errorf("got %q", got)
	}
}

func TestAStoppedCommitLeavesNoLock(t *testing.T) {
	for hook, want := range map[string]string{"pre-commit": "||untracked new", "post-commit": "||"} {
		f := newFixture(t)
		f.write("new", "")
		f.script(".git/hooks/"+hook, "echo waiting; exec sleep 600")
		ctx, cancel := context.WithCancel(t.Context())
		w := f.open(true)
		w.Live = func(string) { cancel() }
		if _, err := w.CommitOnly(ctx, "New", []string{"new"}); (err == nil) != (hook == "post-commit") {
			t.Errorf("%s: got %v", hook, err)
		}
		cancel()
		f.expect(want)
		f.git("add", "new")
	}
}

func TestAHeldLockIsNamedAndKept(t *testing.T) {
	f := newFixture(t)
	f.write("new", "")
	f.write(".git/index.lock", "theirs")
	f.expect("||untracked new")
	f.fails(f.open(false).Stage(t.Context(), nil), "Another git command")
	f.fails(second(f.open(false).CommitOnly(t.Context(), "New", []string{"new"})), "Another git command")
	if f.read(".git/index.lock") != "theirs" {
		t.Error("the lock was taken away")
	}
}

func TestConflicts(t *testing.T) {
	f := newFixture(t)
	f.git("switch", "-c", "topic")
	commit(t, f.dir, "src/a", "theirs\n")
	commit(t, f.dir, "b", "b")
	f.git("switch", "main")
	commit(t, f.dir, "src/a", "ours\n")
	_ = gitCommand(f.dir, "merge", "topic").Run()
	f.must(f.open(false).Stage(t.Context(), nil))
	f.expect("conflicted src/a|added b|")
	if patches, _, err := f.open(false).Patches(t.Context(), PatchQuery{}); err != nil || len(patches) != 1 || !strings.Contains(patches[0].Text, "+theirs") {
		t.Errorf("got %+v, %v", patches, err)
	}
	f.fails(second(f.open(false).CommitOnly(t.Context(), "Merge", []string{"b"})), "src/a is in conflict")
	f.write("src/a", "both\n")
	f.fails(second(f.open(false).CommitOnly(t.Context(), "Merge", []string{"src/a"})), "merge is in progress")
	f.must(f.open(false).Stage(t.Context(), []string{"src/a"}))
	f.must(second(f.open(false).Commit(t.Context(), "Merge")))
	if parents := strings.Fields(f.git("log", "-1", "--format=%p")); len(parents) != 2 {
		t.Errorf("got the parents %v", parents)
	}
	f.fails(second(f.open(false).Commit(t.Context(), "Again")), "nothing to commit")
}

func TestBranches(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"", "-f", "--detach", "a b", "a..b", "HEAD", "@{-1}"} {
		f.fails(second(f.open(false).PlanBranch(t.Context(), name, "")), "can't be a branch's name")
		f.fails(second(f.switchTo(false, name)), "no branch named")
	}
	f.fails(second(f.open(false).PlanBranch(t.Context(), "main", "")), "exists")
	f.fails(second(f.open(false).PlanBranch(t.Context(), "new", "--orphan")), "names no commit")

	f.git("switch", "-c", "topic")
	commit(t, f.dir, "local.cfg", "theirs")
	f.git("remote", "add", "origin", f.path("nowhere"))
	f.git("update-ref", "refs/remotes/origin/topic", "HEAD")
	f.git("switch", "main")
	f.git("branch", "-D", "topic")
	f.write(".git/info/exclude", "*.cfg")
	f.write("local.cfg", "mine")
	f.fails(second(f.switchTo(false, "origin/topic")), "local.cfg")
	f.must(os.Remove(f.path("local.cfg")))
	f.must(second(f.switchTo(false, "topic")))
	commit(t, f.dir, "b", "ahead")
	if state, err := f.open(false).State(t.Context()); state.Branch != "topic" || state.Upstream != "origin/topic" || state.Ahead != 1 || err != nil {
		t.Errorf("got %+v, %v", state, err)
	}
	if branches, err := f.open(false).Branches(t.Context()); len(branches) != 2 || slices.ContainsFunc(branches, func(b GitBranch) bool { return b.Remote || b.Current != (b.Name == "topic") }) {
		t.Errorf("got %+v, %v", branches, err)
	}
}

func TestBaselinesAreCleanText(t *testing.T) {
	f := newFixture(t)
	for name, content := range map[string]string{"crlf": "a\r\nb\r\n", "bom": "\uFEFFa\nb\n", "wide": "\xff\xfea\x00\r\x00\n\x00b\x00\r\x00\n\x00"} {
		commit(t, f.dir, name, "x")
		f.write(name, content)
		f.git("add", name)
		if got, err := f.open(false).Baseline(t.Context(), name); got == nil || *got != "a\nb\n" {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	f.write("binary", "\x00\x01\x02\x00\x00")
	f.git("add", "binary")
	for _, name := range []string{"binary", "untracked", "src", "/elsewhere"} {
		if got, err := f.open(false).Baseline(t.Context(), name); got != nil || err != nil {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestThousandsOfChanges(t *testing.T) {
	f := newFixture(t)
	for i := range 3000 {
		f.write(fmt.Sprintf("many/%s%d", strings.Repeat("long", 20), i), "")
	}
	f.must(f.open(false).Stage(t.Context(), nil))
	if state, err := f.open(false).State(t.Context()); len(state.Staged) != 3000 || len(state.Unstaged) != 0 {
		t.Fatalf("%d are staged, %v", len(state.Staged), err)
	}
	f.must(f.open(false).Unstage(t.Context(), nil))
	if staged := f.git("diff", "--cached", "--name-only"); staged != "" {
		t.Errorf("got %.100s", staged)
	}
}

func TestOpenSaysWhatIsMissing(t *testing.T) {
	f := newFixture(t)
	f.fails(second(Open(t.Context(), t.TempDir())), "git init")
	f.write("damaged/.git/HEAD", "ref: refs/heads/main\n")
	f.fails(fixture{t, f.path("damaged")}.open(true).Stage(t.Context(), nil), "not a git repository")
	t.Setenv("PATH", t.TempDir())
	f.fails(second(Open(t.Context(), f.dir)), "not installed")
}
