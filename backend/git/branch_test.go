package git

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func gitCommand(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = dir
	cmd.Env = []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	return cmd
}

func git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	output, err := gitCommand(dir, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantBranch(t *testing.T, dir, want string) {
	t.Helper()
	if got := Branch(dir); got != want {
		t.Errorf("%s: got %q, want %q", dir, got, want)
	}
}

func TestBranchFollowsARealRepository(t *testing.T) {
	repo := t.TempDir()
	wantBranch(t, repo, "")
	git(t, repo, "init", "--initial-branch", "fix/日本")
	wantBranch(t, repo, "fix/日本")
	write(t, filepath.Join(repo, "a", "b", "file"), "")
	wantBranch(t, filepath.Join(repo, "a", "b"), "fix/日本")
	wantBranch(t, filepath.Join(repo, "missing"), "")

	git(t, repo, "commit", "--allow-empty", "-m", "First")
	worktree := filepath.Join(repo, "work tree")
	git(t, repo, "worktree", "add", "-b", "other", worktree)
	wantBranch(t, worktree, "other")

	git(t, repo, "switch", "--detach")
	wantBranch(t, repo, git(t, repo, "rev-parse", "HEAD")[:7])
}

func TestBranchFollowsARelativePointer(t *testing.T) {
	repo := t.TempDir()
	write(t, filepath.Join(repo, ".git", "modules", "lib", "HEAD"), "ref: refs/heads/inner\r\n")
	write(t, filepath.Join(repo, "lib", ".git"), "gitdir: ../.git/modules/lib\r\n")
	wantBranch(t, filepath.Join(repo, "lib"), "inner")
}

func TestUnreadableHeadNamesNoBranch(t *testing.T) {
	for _, head := range []string{"", "abc", strings.Repeat("z", 40), "ref: refs/heads/.invalid\n", "ref: refs/heads/two words"} {
		repo := t.TempDir()
		write(t, filepath.Join(repo, ".git", "HEAD"), head)
		wantBranch(t, repo, "")
	}
}
