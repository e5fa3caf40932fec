package gittool_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/sandbox"
	"transom/backend/tool"
	"transom/backend/tool/gittool"
	"transom/backend/tool/tooltest"
	"transom/backend/workspace/workspacetest"
)

type args = map[string]any

type rig struct {
	workspacetest.Project
	tooltest.Session
	t *testing.T
}

func newRig(t *testing.T) *rig {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	r := &rig{Project: workspacetest.New(t, map[string]string{"a.txt": "one\n", "src/b.txt": "two\n", ".env": "KEY=old-secret\n"}), t: t}
	r.git("init", "--initial-branch", "main")
	r.git("config", "user.name", "Ada")
	r.git("config", "user.email", "ada@example.com")
	r.git("add", "-A")
	r.git("commit", "-m", "First\n\nBecause.")
	return r
}

func (r *rig) git(args ...string) string {
	r.t.Helper()
	output, err := exec.Command("git", append([]string{"-C", r.Root()}, args...)...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (r *rig) script(name, body string) {
	r.Write(name, "#!/bin/sh\n"+body+"\n")
	r.Must(os.Chmod(r.Abs(name), 0o700))
}

func (r *rig) tool(name string) tool.Tool {
	tools := gittool.All(r.Workspace, permission.NewGate(r.Workspace, r.Abs("../home"), r.Abs("../home/spills")))
	return tools[slices.IndexFunc(tools, func(t tool.Tool) bool { return t.Spec.Name == name })]
}

// says runs a call, whose content must hold each of the parts.
func (r *rig) says(name string, a args, parts ...string) tool.Result {
	r.t.Helper()
	result, err := r.Call(r.t.Context(), r.tool(name), a)
	r.Must(err)
	for _, part := range parts {
		if !strings.Contains(result.Content, part) {
			r.t.Errorf("%s %v lacks %q:\n%s", name, a, part, result.Content)
		}
	}
	return result
}

func (r *rig) refuses(name string, a args, want string) {
	r.t.Helper()
	_, err := r.Call(r.t.Context(), r.tool(name), a)
	r.ExpectError(err, want)
}

func (r *rig) intends(name string, a args, effect event.Effect, command string) event.Intent {
	r.t.Helper()
	action, err := r.Prepare(r.t.Context(), r.tool(name), a)
	r.Must(err)
	if action.Intent.Effect != effect || action.Intent.Command != command {
		r.t.Errorf("got %+v, want %s %s", action.Intent, effect, command)
	}
	return action.Intent
}

func TestStatusAndLog(t *testing.T) {
	r := newRig(t)
	r.says("git_status", args{}, "On main", "No changes.")
	r.git("mv", "a.txt", "c.txt")
	r.Write("src/new", "")
	if got := r.says("git_status", args{}, "Staged (1):\n  renamed a.txt -> c.txt\nNot staged (1):\n  untracked src/new"); got.Display.Summary != "Read git's status: 2 changed files" {
		t.Errorf("got %q", got.Display.Summary)
	}
	r.git("commit", "-m", "Second")
	r.says("git_log", args{"limit": 1}, "Ada: Second\nOlder commits follow")
	r.says("git_log", args{"paths": []string{"src"}, "bodies": true}, "Ada: First\n    Because.")
	r.says("git_log", args{"ref": "main..HEAD"}, "No commits.")
	r.refuses("git_log", args{"ref": "--output=x"}, "names no commit")
	r.refuses("git_log", args{"paths": []string{"../x"}}, "outside the project")
}

func TestADiffLeavesOutWhatMayNotBeRead(t *testing.T) {
	r := newRig(t)
	r.Permissions.Deny = []permission.Rule{{Text: "read(src/**)"}}
	r.Write("a.txt", "changed\n")
	r.Write(".env", "KEY=new-secret\n")
	r.Write("src/b.txt", "denied-secret\n")
	check := func(a args, parts ...string) {
		t.Helper()
		if got := r.says("git_diff", a, parts...).Content; strings.Contains(got, "secret") {
			t.Errorf("%v shows a secret:\n%s", a, got)
		}
	}
	check(args{}, "-one\n+changed", "may not be read: .env, src/b.txt")
	check(args{"stat": true}, "+1 -1 a.txt")
	check(args{"paths": []string{".env"}, "ref": "HEAD"}, "may not be read: .env")
	check(args{"commit": "HEAD"}, "+one")
	check(args{"staged": true}, "No differences")
	r.git("commit", "-am", "Second")
	check(args{"ref": "HEAD~1...HEAD"}, "+changed")
	r.git("mv", ".env", "harmless")
	check(args{"staged": true}, "may not be read: harmless")
	r.refuses("git_diff", args{"commit": "HEAD:.env"}, "names no commit")
}

func TestALargeDiffIsBounded(t *testing.T) {
	r := newRig(t)
	r.Allowed = tool.Limits{ResultBytes: 5000, SpillDir: t.TempDir()}
	r.Write("a.txt", strings.Repeat("a line of text\n", 5000))
	if got := r.says("git_diff", args{}, "Cut here").Content; len(got) > 5000 {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestCommitTakesOnlyWhatIsNamedAndNotGuarded(t *testing.T) {
	r := newRig(t)
	r.Write("a.txt", "the user's\n")
	r.git("add", "a.txt")
	r.Write("src/it's new", "")
	r.Write("src/server.key", "")
	r.Write(".env", "KEY=new\n")
	r.Link("link", "a.txt")
	r.Must(os.Remove(r.Abs("src/b.txt")))
	call := args{"message": "Don't $(panic)", "paths": []string{"src", "link", "missing"}}
	r.intends("git_commit", call, event.EffectRun, `git commit -m 'Don'\''t $(panic)' -- link src/b.txt 'src/it'\''s new'`)
	r.says("git_commit", call, "guarded or repositories of their own: src/server.key", "missing: missing")
	if got := r.git("show", "--format=%s", "--name-only") + "|" + r.git("diff", "--cached", "--name-only"); got != "Don't $(panic)\n\nlink\nsrc/b.txt\nsrc/it's new|a.txt" {
		t.Errorf("got %q", got)
	}
	r.says("git_commit", args{"message": "All", "paths": []string{"."}}, ": a.txt\n", ".env, src/server.key")
	r.refuses("git_commit", args{"message": "Keys", "paths": []string{".env"}}, "nothing to commit")
	r.refuses("git_commit", args{"message": " ", "paths": []string{"."}}, "message is empty")
	r.refuses("git_commit", args{"message": "None", "paths": []string{}}, "name the files")
}

func TestHooksNeedTrustAndStayInTheSandbox(t *testing.T) {
	r := newRig(t)
	// Temporary folders may be written, but not Transom's own data in one.
	r.Write("../home/", "")
	r.script(".git/hooks/pre-commit", "echo checking; touch ../home/escaped; exit 0")
	r.Write("a.txt", "1")
	r.says("git_commit", args{"message": "One", "paths": []string{"a.txt"}}, "not trusted: the pre-commit hook")
	if sandbox.Support().Name != "bubblewrap" {
		t.Skip("bubblewrap does not work here")
	}
	r.Permissions.Trusted = func() bool { return true }
	r.Confined = &sandbox.Policy{Project: r.Root(), Home: r.Abs("../home")}
	r.Write("a.txt", "2")
	call := args{"message": "Two", "paths": []string{"a.txt"}}
	if !r.intends("git_commit", call, event.EffectRun, "git commit -m Two -- a.txt").Sandboxed {
		t.Error("the intent does not say that it is sandboxed")
	}
	r.says("git_commit", call, "Committed as", "checking")
	r.git("remote", "add", "origin", r.Abs("../nowhere"))
	r.git("update-ref", "refs/remotes/origin/topic", "HEAD~1")
	r.says("git_branch", args{"action": "switch", "name": "topic"})
	r.Expect("a.txt", "1")
	if _, err := os.Stat(r.Abs("../home/escaped")); err == nil || r.git("status", "--short") != "" {
		t.Errorf("the hook left the sandbox, or the index is stale: %s", r.git("status", "--short"))
	}
}

func TestBranches(t *testing.T) {
	r := newRig(t)
	r.intends("git_branch", args{"action": "list"}, event.EffectRead, "")
	r.intends("git_branch", args{"action": "create", "name": "fix/a&b"}, event.EffectRun, "git switch -c 'fix/a&b'")
	r.says("git_branch", args{"action": "create", "name": "fix/a&b", "from": "main"})
	r.says("git_branch", args{"action": "list"}, "fix/a&b (current)", "main ")
	r.says("git_branch", args{"action": "switch", "name": "main"}, "Switched to the branch main.")
	r.refuses("git_branch", args{"action": "delete", "name": "main"}, "list, create or switch")
	r.refuses("git_branch", args{"action": "switch", "name": "--discard-changes"}, "no branch named")
}

func TestPullRequests(t *testing.T) {
	r := newRig(t)
	// Only git and the stand-in are on the PATH.
	program, err := exec.LookPath("git")
	r.Must(err)
	r.Write("../bin/", "")
	r.Link("../bin/git", program)
	t.Setenv("PATH", filepath.Clean(r.Abs("../bin")))
	r.refuses("git_pr", args{"action": "list"}, "cli.github.com")
	r.script("../bin/gh", "exit 4")
	r.refuses("git_pr", args{"action": "list"}, "gh auth login")
	r.script("../bin/gh", "echo no such number >&2; exit 1")
	r.refuses("git_pr", args{"action": "view", "number": 7}, "no such number")

	r.script("../bin/gh", `printf '[%s]' "$@" "$GH_PROMPT_DISABLED"`)
	r.says("git_pr", args{"action": "view", "number": 7}, "[pr][view][7][1]")
	create := args{"action": "create", "title": "--web", "body": "Why\nnot", "draft": true}
	r.refuses("git_pr", create, "git push -u origin HEAD")
	r.git("update-ref", "refs/remotes/origin/main", "HEAD")
	r.intends("git_pr", create, event.EffectNetwork, "gh pr create --title=--web '--body=Why\nnot' --draft")
	r.says("git_pr", create, "[pr][create][--title=--web][--body=Why\nnot][--draft]")

	r.git("init", "--bare", r.Abs("../remote"))
	r.script("../bin/gh", fmt.Sprintf("git push '%s' HEAD", r.Abs("../remote")))
	r.refuses("git_pr", create, "not allowed")
}
