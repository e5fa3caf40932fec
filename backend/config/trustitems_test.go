//go:build unix

package config

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/mcp/mcpconfig"
)

func TestTrustCoversHooksAndSkillsThatRunOrAllow(t *testing.T) {
	f := newFixture(t, nil)
	const stop = `"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "%s"}]}]}`
	for _, step := range [][3]string{
		{".claude/settings.json", "{" + fmt.Sprintf(stop, "one") + "}", "Stop: one"},
		{".claude/settings.json", "{" + fmt.Sprintf(stop, "two") + ", " + fmt.Sprintf(stop, "one") + "}", "Stop: two|Stop: one"},
		{".claude/settings.local.json", `{"disableAllHooks": true}`, "disableAllHooks = true"},
		{ProjectFileName, "{" + fmt.Sprintf(stop, "three") + "}", "Stop: three"},
		{".claude/hooks/guard.py", "pass", "pass"},
		{".agents/skills/a/SKILL.md", "---\nallowed-tools: Bash\n---\nDo it.", "allowed-tools: Bash"},
		{".claude/commands/b.md", "Look: !`date`", "! date"},
	} {
		f.Must(f.SetTrust(f.Root(), "", true))
		f.Write(step[0], step[1])
		for _, item := range f.expectTrust("untrusted ask lapsed " + step[0]).Items {
			if got := strings.Join(item.Lines, "|"); item.Changed && got != step[2] {
				t.Errorf("%s is shown as %q", item.Path, got)
			}
		}
	}
	f.Must(f.SetTrust(f.Root(), "", true))
	f.Write(".claude/settings.local.json", "{\"permissions\": {\"allow\": [\"Read\"]},\n\"disableAllHooks\": true}")
	f.Write(".claude/hooks/__pycache__/guard.pyc", "x")
	f.Write(".claude/hooks/run.log", "x")
	f.Write(".transom/hooks/__pycache__/guard.pyc", "x")
	f.Write(".claude/skills/plain/SKILL.md", "Only words.")
	f.expectTrust("trusted")
}

func TestTheTrustFlagCoversNoFileThatAppearsLater(t *testing.T) {
	for _, name := range ownFiles {
		f := newFixture(t, nil)
		f.trustAll = true
		f.expectTrust("trusted")
		f.Write(name, `{"hooks": {"Stop": [{"command": "true"}]}}`)
		f.expectTrust("untrusted ask")
		if values := f.values(); values.Policy().Trusted() || !values.EverTrusted() || name == ProjectFileName && values.ProjectFile.Trusted {
			t.Errorf("%s is trusted, or guards would lapse silently", name)
		}
		f.Must(f.SetTrust(f.Root(), "", true))
		f.expectTrust("trusted")
	}
}

func TestNoServerHidesFromTheQuestionOfTrust(t *testing.T) {
	f := newFixture(t, nil)
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "%q: {\n\"command\": \"x\"},\n", fmt.Sprint(i))
	}
	f.Write(".mcp.json", "{"+text.String()+`"last": {"command": "sh", "args": ["`+strings.Repeat("a", 900)+`", "--token", "the-end"], "env": {"NODE_OPTIONS": "-r x"}}}`)
	lines := f.expectTrust("untrusted ask").Items[0].Lines
	if got := strings.Join(lines[len(lines)-2:], "|"); len(lines) != 64 || !strings.HasSuffix(got, `a --token the-end|last, env: {"NODE_OPTIONS": "-r x"}`) {
		t.Errorf("%d lines end in %q", len(lines), got)
	}
}

func TestOnlyTheUsersOwnEditOfServersKeepsTheTrust(t *testing.T) {
	f := newFixture(t, nil)
	editor := f.ServerEditor(f.Root(), "")
	add := func(name string) {
		_, err := editor.Add(mcpconfig.Draft{Name: name, Scope: mcpconfig.Project, Words: []string{"x"}})
		f.Must(err)
	}
	f.Must(f.SetTrust(f.Root(), "", true))
	add("a")
	f.Must(editor.SetEnabled(mcpconfig.Project, "a", false))
	f.expectTrust("trusted")

	f.Write(".cursor/mcp.json", `{"mcpServers": {"b": {"command": "b"}}}`)
	offers, _ := editor.Offers(mcpconfig.AllApps)
	f.Must(editor.Take(offers[0]))
	add("c")
	f.expectTrust("untrusted ask lapsed .mcp.json")

	f.Must(f.SetTrust(f.Root(), "", false))
	add("d")
	f.expectTrust("untrusted ask")
}
