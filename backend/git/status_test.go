package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func repository(t testing.TB) string {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	repo := t.TempDir()
	git(t, repo, "init", "--initial-branch", "main")
	commit(t, repo, "src/a", "one")
	return repo
}

func commit(t testing.TB, repo, name, content string) {
	t.Helper()
	write(t, filepath.Join(repo, name), content)
	git(t, repo, "add", "-A")
	git(t, repo, "commit", "-m", content)
}

func wantStatus(t *testing.T, dir, want string) {
	t.Helper()
	if got, err := Status(t.Context(), dir); got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestStatusListsChanges(t *testing.T) {
	repo := repository(t)
	t.Setenv("GIT_DIR", t.TempDir())
	wantStatus(t, repo, "clean")
	write(t, filepath.Join(repo, "src/a"), "changed")
	write(t, filepath.Join(repo, "日本 語/b"), "")
	wantStatus(t, repo, "1 changed, 1 untracked:\n M src/a\n?? 日本 語/")
	wantStatus(t, filepath.Join(repo, "src"), "1 changed, 1 untracked:\n M a\n?? ../日本 語/")

	want := []string{"1 changed, 26 untracked:", " M src/a"}
	for i := range 25 {
		write(t, filepath.Join(repo, fmt.Sprintf("f%02d", i)), "")
		if i < 19 {
			want = append(want, fmt.Sprintf("?? f%02d", i))
		}
	}
	wantStatus(t, repo, strings.Join(want, "\n")+"\n… and 7 more")
}

func TestStatusShowsUpstreamAndAMerge(t *testing.T) {
	repo := repository(t)
	git(t, repo, "switch", "-c", "topic", "--track", "main")
	wantStatus(t, repo, "upstream main: up to date\nclean")
	commit(t, repo, "b", "ours")
	git(t, repo, "switch", "main")
	commit(t, repo, "c", "theirs")
	git(t, repo, "switch", "topic")
	git(t, repo, "merge", "--no-commit", "main")
	wantStatus(t, repo, "upstream main: ahead 1, behind 1\nmerge in progress\n1 changed:\nA  c")
}

func TestConflictsComeFirstAndOddNamesAreQuoted(t *testing.T) {
	repo := t.TempDir()
	got := strings.Join(changes([]string{"?? a\nclean", " M b", "UU c", "AA d"}, repo, repo), "|")
	if want := `2 in conflict, 1 changed, 1 untracked:|UU c|AA d| M b|?? "a\nclean"`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestStatusWithoutARepositoryOrGit(t *testing.T) {
	repo := repository(t)
	wantStatus(t, t.TempDir(), "")
	write(t, filepath.Join(repo, ".git/index"), "broken")
	if _, err := Status(t.Context(), repo); err == nil || !strings.Contains(err.Error(), "index") {
		t.Errorf("got %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	wantStatus(t, repo, "")
}

func TestStatusRunsNothingOfTheRepositoryAndKeepsItsIndex(t *testing.T) {
	for _, key := range []string{"core.fsmonitor", "filter.a=b.clean", "filter.a=b.process", "core.hooksPath", "submodule"} {
		t.Run(key, func(t *testing.T) {
			repo, hooks := repository(t), filepath.ToSlash(t.TempDir())
			marker, program := hooks+"/marker", hooks+"/post-index-change"
			if err := os.WriteFile(program, []byte("#!/bin/sh\n: > '"+marker+"'\nexit 1\n"), 0o700); err != nil {
				t.Fatal(err)
			}
			configured, value := repo, "'"+program+"'"
			switch key {
			case "core.hooksPath":
				value = hooks
			case "submodule":
				configured, key = filepath.Join(repo, "sub"), "filter.a=b.clean"
				git(t, repo, "clone", ".", "sub")
				commit(t, repo, "b", "Add a submodule")
			}
			write(t, filepath.Join(configured, ".git/info/attributes"), "* filter=a=b\n")
			write(t, filepath.Join(configured, ".git/included"), "")
			git(t, configured, "config", "include.path", "included")
			git(t, configured, "config", "--file", ".git/included", key, value)
			// Another time makes git look at the content, and want to refresh the index.
			if err := os.Chtimes(filepath.Join(configured, "src/a"), time.Time{}, time.Unix(1e9, 0)); err != nil {
				t.Fatal(err)
			}
			before, _ := os.ReadFile(filepath.Join(repo, ".git/index"))
			wantStatus(t, repo, "clean")
			if after, _ := os.ReadFile(filepath.Join(repo, ".git/index")); string(after) != string(before) {
				t.Error("the index was rewritten")
			}
			if _, err := os.Stat(marker); err == nil {
				t.Fatal("the repository's program ran")
			}
			_ = gitCommand(repo, "status").Run()
			if _, err := os.Stat(marker); err != nil {
				t.Error("a plain git status does not run the program either, so this shows nothing")
			}
		})
	}
}

func BenchmarkStatus(b *testing.B) {
	repo := repository(b)
	write(b, filepath.Join(repo, "src/a"), "changed")
	for b.Loop() {
		if _, err := Status(b.Context(), repo); err != nil {
			b.Fatal(err)
		}
	}
}
