package worktree

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"transom/backend/event"
)

func TestASnapshotHasUncommittedWorkAndLeavesTheRepositoryAsItWas(t *testing.T) {
	f := newFixture(t, "", files{".gitignore": "*.log\n", "staged": "1", "edited": "1", "gone": "1"})
	f.write(f.top, files{"staged": "2", ".git/hooks/post-checkout": "#!/bin/sh\ntouch '" + f.top + "/hooked'\n"})
	f.git(f.top, "add", "staged")
	f.write(f.top, files{"edited": "2", "gone": "", "new/-é *.txt": "2", "debug.log": "x"})
	index := must(os.ReadFile(filepath.Join(f.top, ".git/index")))

	tree := f.open(Order{Name: "one"})
	f.expect(tree.Dir(), files{"staged": "2", "edited": "2", "gone": "", "new/-é *.txt": "2", "debug.log": ""})
	if status := f.git(tree.Dir(), "status", "--short"); status != "" || !must(tree.IsClean(t.Context())) {
		t.Errorf("the worktree is not clean: %s", status)
	}
	f.write(tree.Dir(), files{"edited": "3"})
	if diffs := must(f.open(Order{Name: "one"}).Diff(t.Context())); len(diffs) != 1 || !strings.Contains(diffs[0].Unified, "+3") {
		t.Errorf("diffs after reopening = %+v", diffs)
	}
	if must(tree.RemoveIfClean(t.Context())) {
		t.Fatal("unmerged work was removed")
	}
	f.ok(tree.Remove(t.Context()))

	f.expect(f.top, files{"hooked": ""})
	if !bytes.Equal(index, must(os.ReadFile(filepath.Join(f.top, ".git/index")))) {
		t.Error("the index changed")
	}
	if left := f.git(f.top, "for-each-ref", "--format=%(refname)") + f.git(f.top, "worktree", "list"); strings.Contains(left, "one") {
		t.Errorf("left behind: %s", left)
	}
}

func TestAnUnbornBranchGetsOnlyTheCommitsMadeOnIt(t *testing.T) {
	f := newFixture(t, "", nil)
	order := Order{Name: "task-1", Branch: "task/1"}
	tree := f.open(order)
	f.write(tree.Dir(), files{"a": "1"})
	if must(tree.IsClean(t.Context())) {
		t.Error("an uncommitted file counts as clean")
	}
	f.commit(tree.Dir())
	if count := f.git(f.top, "rev-list", "--count", "task/1"); count != "1" || !must(tree.IsClean(t.Context())) {
		t.Errorf("%s commits, or not clean", count)
	}

	f.ok(os.RemoveAll(tree.Top()))
	f.expect(f.open(order).Dir(), files{"a": "1"})
	if _, _, err := f.Open(t.Context(), Order{Name: "other", Branch: "task/1"}); err == nil || !strings.Contains(err.Error(), "is checked out in") {
		t.Errorf("a second checkout of the branch: %v", err)
	}
	f.git(f.top, "checkout", "-q", "--ignore-other-worktrees", "task/1")
	if _, _, err := f.Open(t.Context(), order); err == nil || !strings.Contains(err.Error(), "is checked out in "+f.top) {
		t.Errorf("a branch that the user has taken: %v", err)
	}
}

func TestWhatTheSetUpMakesIsNoWork(t *testing.T) {
	f := newFixture(t, "app", files{"app/a": "1", "lib/b": "1"})
	failure := errors.New("no network")
	if _, _, err := f.Open(t.Context(), Order{Name: "one", SetUp: func(context.Context, *Tree) error { return failure }}); !errors.Is(err, failure) {
		t.Fatal(err)
	}
	tree := f.open(Order{Name: "one", SetUp: func(_ context.Context, tree *Tree) error {
		return os.Symlink(f.Project, filepath.Join(tree.Dir(), "node_modules"))
	}})
	f.write(tree.Dir(), files{"a": "2", "../lib/b": "2"})
	if paths := must(tree.Unmerged(t.Context())); !slices.Equal(paths, []string{"a", "../lib/b"}) {
		t.Errorf("unmerged = %v", paths)
	}
	f.merge(tree)
	f.expect(f.top, files{"app/a": "2", "lib/b": "2", "app/node_modules": ""})
	if !must(tree.RemoveIfClean(t.Context())) {
		t.Error("a merged worktree stays")
	}
	f.expect(f.top, files{"app/a": "2"})
}

func TestAFolderThatItsRepositoryIgnoresHasNoWorktrees(t *testing.T) {
	f := newFixture(t, "projects/app", files{".gitignore": "/projects\n"})
	if err := f.Check(t.Context()); !errors.Is(err, ErrUnavailable) {
		t.Error(err)
	}
}

func TestASnapshotTakesAnUnfinishedMergeAndKeepsANestedRepository(t *testing.T) {
	f := newFixture(t, "", files{"a": "1\n"})
	f.git(f.top, "checkout", "-qb", "other")
	f.write(f.top, files{"a": "other\n"})
	f.commit(f.top)
	f.git(f.top, "checkout", "-q", "main")
	f.write(f.top, files{"a": "main\n"})
	f.commit(f.top)
	f.git(f.top, "read-tree", "-m", "main^", "main", "other")
	f.git(f.top, "init", "-q", "vendored")

	tree := f.open(Order{Name: "one"})
	f.expect(tree.Dir(), files{"a": "main\n"})
	f.git(tree.Dir(), "init", "-q", "cloned")
	later := tree.Created.Add(time.Second)
	f.ok(os.Chtimes(filepath.Join(tree.Dir(), "cloned/.git/HEAD"), later, later))
	if conflicts := f.merge(tree); conflicts["cloned"] != event.ConflictRepository || must(tree.RemoveIfClean(t.Context())) {
		t.Errorf("conflicts = %v, or the repository is lost", conflicts)
	}
}

func TestFiltersRunOnlyInATrustedFolder(t *testing.T) {
	f := newFixture(t, "", files{".gitattributes": "a filter=rot\n"})
	f.git(f.top, "config", "filter.rot.clean", "tr a-y b-z")
	f.git(f.top, "config", "filter.rot.smudge", "tr b-z a-y")
	f.write(f.top, files{"a": "abc"})
	if _, _, err := f.Open(t.Context(), Order{Name: "one"}); err == nil || !strings.Contains(err.Error(), "Trust this folder") {
		t.Fatal(err)
	}
	f.Trusted = func() bool { return true }
	tree := f.open(Order{Name: "one"})
	f.expect(tree.Dir(), files{"a": "abc"})
	f.write(tree.Dir(), files{"a": "def"})
	f.merge(tree)
	f.expect(f.top, files{"a": "def"})
}
