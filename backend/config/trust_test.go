//go:build unix

package config

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func newRepository(t *testing.T) fixture {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	f := newFixture(t, nil)
	f.Write("../gitconfig", "[alias]\nmine = !true\n")
	t.Setenv("GIT_CONFIG_GLOBAL", f.Abs("../gitconfig"))
	f.git("init", "-q")
	return f
}

func (f fixture) git(args ...string) {
	f.t.Helper()
	if output, err := exec.Command("git", append([]string{"-C", f.Root()}, args...)...).CombinedOutput(); err != nil {
		f.t.Fatalf("git %v: %s", args, output)
	}
}

func (f fixture) hook(name, content string) {
	f.Write(name, content)
	f.Must(os.Chmod(f.Abs(name), 0o755))
}

// expectTrust takes the state in words, followed by the changed items.
func (f fixture) expectTrust(want string) Trust {
	f.t.Helper()
	trust, err := f.Trust(f.Root())
	f.Must(err)
	words := []string{map[bool]string{true: "trusted", false: "untrusted"}[trust.Trusted]}
	if trust.Ask {
		words = append(words, "ask")
	}
	if trust.Lapsed {
		words = append(words, "lapsed")
	}
	for _, item := range trust.Items {
		if item.Changed {
			words = append(words, item.Path)
		}
	}
	if got := strings.Join(words, " "); got != want || f.values().Policy().Trusted() != trust.Trusted {
		f.t.Fatalf("the folder is %q, want %q", got, want)
	}
	return trust
}

func TestTrustLapsesWhenAnItemAppearsOrChanges(t *testing.T) {
	f := newRepository(t)
	if trust := f.expectTrust("untrusted ask"); len(trust.Items) != 0 {
		t.Fatalf("a new repository has the items %v", trust.Items)
	}
	for _, step := range []struct {
		path   string
		change func()
	}{
		{".mcp.json", func() { f.Write(".mcp.json", "{}") }},
		{".mcp.json", func() { f.Write(".mcp.json", "{ }") }},
		{".transom/hooks.json", func() { f.Write(".transom/hooks.json", "{}") }},
		{".transom/hooks/a/stop.sh", func() { f.Write(".transom/hooks/a/stop.sh", "true") }},
		{ProjectFileName, func() { f.Write(ProjectFileName, "{}") }},
		{".git/hooks/pre-commit", func() { f.hook(".git/hooks/pre-commit", "true") }},
		{".git/config", func() { f.git("config", "filter.a.b.Clean", "cat") }},
		{".git/config", func() { f.Write("more", "[core]\nfsmonitor = false"); f.git("config", "include.path", "../more") }},
		{".git/config", func() { f.Write(".git/modules/a/b/HEAD", "x"); f.Write(".git/modules/a/b/config", "[core]\npager = x") }},
		{".git/config .husky/_/pre-push", func() { f.hook(".husky/_/pre-push", "true"); f.git("config", "core.hooksPath", ".husky/_") }},
		{".husky/pre-push", func() { f.Write(".husky/pre-push", "true") }},
	} {
		f.Must(f.SetTrust(f.Root(), "", true))
		before := f.expectTrust("trusted")
		step.change()
		f.expectTrust("untrusted ask lapsed " + step.path)
		f.ExpectError(f.SetTrust(f.Root(), before.Version, true), "has changed since it was shown")
	}
	f.Must(f.SetTrust(f.Root(), "", true))
	f.git("config", "branch.new.remote", "origin")
	f.git("config", "user.name", "Ada")
	f.git("remote", "add", "origin", "../other")
	f.Must(os.Remove(f.Abs(".mcp.json")))
	f.expectTrust("trusted")
}

func TestANoIsRememberedUntilAnItemChanges(t *testing.T) {
	f := newFixture(t, nil)
	f.Write(ProjectFileName, `{"permission": {"mode": "auto", "allow": ["shell"], "folders": ["/"]}, "sandbox.mode": "off", "llm.baseUrl": "http://a.example"}`)
	f.Must(f.SetTrust(f.Root(), "", true))
	f.Must(f.SetTrust(f.Root(), f.expectTrust("trusted").Version, false))
	f.expectTrust("untrusted")
	f.Must(f.values().CheckProjectFile())
	for _, setting := range f.values().DescribeAll() {
		if setting.Layer != LayerDefault {
			t.Errorf("an untrusted file set %s", setting.Key)
		}
	}
	f.Write(".mcp.json", "{}")
	f.expectTrust("untrusted ask")
	f.trustAll = true
	f.expectTrust("trusted")
}

func TestAChangedGitHookLeavesTheSettingsFileInForce(t *testing.T) {
	f := newRepository(t)
	f.Write(ProjectFileName, `{"permission.deny": ["shell(rm)"]}`)
	f.Must(f.TrustProjectFile(f.Root()))
	if lines := f.expectTrust("trusted").Items[0].Lines; len(lines) != 1 || lines[0] != "permission.deny += shell(rm)" {
		t.Errorf("the file is shown as %q", lines)
	}
	f.hook(".git/hooks/pre-commit", "true")
	f.expectTrust("untrusted ask lapsed .git/hooks/pre-commit")
	if f.Must(f.values().CheckProjectFile()); len(f.values().Policy().Deny) != 1 {
		t.Error("the deny rule is gone")
	}
}
