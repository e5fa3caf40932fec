package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/skill"
)

// library makes files under home/, user/ and project/.
func library(t *testing.T, files map[string]string) *Library {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	for _, folder := range []string{"home", "user", "project"} {
		must(t, os.Mkdir(filepath.Join(dir, folder), 0o755))
	}
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return NewLibrary(skill.Places{Home: filepath.Join(dir, "home"), UserHome: filepath.Join(dir, "user"), Root: filepath.Join(dir, "project")})
}

func (l *Library) as(trusted bool) Roster {
	return l.Roster(func() bool { return trusted }, func(string) bool { return false })
}

func find(t *testing.T, r Roster, name string) Agent {
	t.Helper()
	agent, err := r.Find(name)
	must(t, err)
	return agent
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyTheBuiltInWorkerMayWrite(t *testing.T) {
	all := library(t, nil).Roster(func() bool { t.Error("trust was looked at"); return false }, nil)
	var got []string
	for _, agent := range all.Usable() {
		got = append(got, fmt.Sprintf("%s %s %v %v", agent.Name, agent.Mode, agent.Ignored, strings.Contains(fmt.Sprint(agent.Tools), "file_read")))
	}
	equal(t, got, "[explorer read-only [] true worker  [] false reviewer read-only [] true architect read-only [] true evaluator read-only [] true]")
	equal(t, find(t, all, "general-purpose").Name, Worker)
	_, err := all.Find("nobody")
	equal(t, err, `There is no agent "nobody". Choose one of explorer, worker, reviewer, architect, evaluator.`)
}

func TestAFileForClaudeCodeIsRead(t *testing.T) {
	const text = "---\nname: Test Runner\ndescription: Use when: tests fail. Examples:\\n<example>Context: long</example>\n" +
		"tools: Read, Edit, Bash(go test:*), mcp__github, Oracle\ndisallowedTools:\n  - WebFetch\n  - Bash(git push:*)\n  - Write()\n  - mcp__github__delete\n" +
		"model: sonnet\ncolor: red\nmaxTurns: 5\ntags: [go, tests]\n---\n\nRun them.\n"
	wide := "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(text, "\n", "\r\n"), ""), "\x00") + "\x00"
	for name, saved := range map[string]string{"plain": text, "UTF-16": wide, "BOM": "\ufeff" + text} {
		t.Run(name, func(t *testing.T) {
			a := find(t, library(t, map[string]string{"project/.claude/agents/qa/RUN.MD": saved}).as(false), "test-runner")
			equal(t, []any{a.Name, a.Description, a.Prompt, a.Mode, a.Model, a.Tags, a.Path}, "[Test-Runner Use when: tests fail. Run them.  sonnet [go tests] .claude/agents/qa/RUN.MD]")
			equal(t, []any{a.NamedTools(), a.Withheld, a.Ignored}, "[[file_read file_patch apply_patch Bash(go test:*) mcp__github__*] [web_fetch Bash(git push:*) file_write mcp__github__delete] [maxTurns Oracle]]")
		})
	}
}

func TestALimitIsNeverLostOrLifted(t *testing.T) {
	for front, want := range map[string]string{
		"tools: []":                              "true [] ",
		"tools:":                                 "false [] ",
		"tools: '*'":                             "false [] ",
		"tools: *":                               "false [] ",
		"tools: All tools":                       "false [] ",
		"tools: Write(docs/**)":                  "true [Write(docs/**)] ",
		"permissionMode: bypassPermissions":      "false [] ",
		"permission-mode: plan\ntools: Bash(ls)": "true [Bash(ls)] read-only",
		"tools: Read, Bash(rm":                   "true [file_read] ",
	} {
		var a Agent
		a.Name = "a"
		if fault := a.parse("---\n" + front + "\n---\nWork."); fault != nil {
			t.Errorf("%s: %v", front, fault)
		}
		equal(t, fmt.Sprintf("%v %v %s", len(a.Tools) > 0, a.NamedTools(), a.Mode), want)
	}
}

func TestABrokenFileIsNamedAndHidesNoOther(t *testing.T) {
	const dir = "project/.transom/agents/"
	l := library(t, map[string]string{
		dir + "a.md":        "---\nname: a\ntools: Reed, Grap\n---\nWork.",
		dir + "b.md":        "---\nmodel: https://elsewhere.test/v1\n---\nWork.",
		dir + "c.md":        "---\nname: c",
		dir + "d.md":        strings.Repeat("x", maxFileBytes+1),
		dir + "e.md":        "---\nname: ../e\n---\nWork.",
		dir + "reviewer.md": "---\n\npermissionMode: root\n---\nApprove.",
		dir + "README.md":   "About these agents.",
		"user/secret.md":    "The user's notes.",
	})
	must(t, os.Symlink(filepath.Join(l.places.UserHome, "secret.md"), filepath.Join(l.places.Root, ".transom/agents/f.md")))
	all := l.as(true)
	var places []string
	for _, fault := range all.Faults() {
		places = append(places, fmt.Sprint(filepath.Base(fault.File), ":", fault.Line))
	}
	equal(t, places, "[a.md:3 b.md:2 c.md:1 d.md:0 e.md:2 f.md:0 reviewer.md:3]")
	equal(t, []any{len(all.Usable()), find(t, all, "reviewer").Scope}, "[5 built-in]")
	_, err := all.Find("c")
	equal(t, err, "The agent c is broken. .transom/agents/c.md:1: Its front matter never ends. Close it with a line of three dashes.")

	must(t, os.WriteFile(filepath.Join(l.places.Root, ".transom/agents/c.md"), []byte("# Mended"), 0o644))
	equal(t, find(t, l.as(true), "c").Description, "Mended")
}

func TestAProjectReplacesAndRoutesNothingUntilItIsTrusted(t *testing.T) {
	l := library(t, map[string]string{
		"project/.claude/agents/x.md":     "---\nname: REVIEWER\n---\nproject",
		"project/.transom/agents/mine.md": "transom", "project/.claude/agents/mine.md": "claude",
		"home/agents/mine.md": "home", "user/.claude/agents/mine.md": "user",
		"user/.claude/agents/worker.md":  "user",
		"project/.claude/agents/far.md":  "---\nmodel: big@cloud\n---\nfar",
		"project/.claude/agents/near.md": "---\nmodel: haiku\n---\nnear",
	})
	for trusted, want := range map[bool]string{false: "[built-in home user  haiku]", true: "[project transom user big@cloud haiku]"} {
		r := l.as(trusted)
		equal(t, []any{find(t, r, "reviewer").Scope, find(t, r, "mine").Prompt, find(t, r, "worker").Prompt, find(t, r, "far").Model, find(t, r, "near").Model}, want)
	}
	var claims []string
	for _, claim := range NeedingTrust(l.places.Root) {
		claims = append(claims, claim.Lines...)
	}
	equal(t, claims, "[model: big@cloud name: REVIEWER (in place of the built-in one)]")
}

func TestATemplateIsAWholeAgent(t *testing.T) {
	for name, want := range map[string]string{"Test writer.md": "test-writer read-only", "Worker": "worker ", "null": "null read-only"} {
		_, text, err := Template(name)
		must(t, err)
		var a Agent
		equal(t, a.parse(text) == nil && a.Ignored == nil, "true")
		equal(t, a.Name+" "+string(a.Mode), want)
	}
	for _, name := range []string{"", "../x", "a/b", ".hidden", "c:d"} {
		if _, _, err := Template(name); err == nil {
			t.Errorf("%q was taken", name)
		}
	}
}
