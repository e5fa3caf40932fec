//go:build unix

package permission

import (
	"testing"

	"transom/backend/event"
)

func TestChangingWhatExtendsTheAgentAsksInEveryMode(t *testing.T) {
	gate := newProject(t)
	var reads, writes []event.Intent
	for _, name := range []string{".claude/skills/a/SKILL.md", ".Agents/Skills/a/run.py", ".transom/commands/a.md", ".cursor/commands/a.md"} {
		reads = append(reads, event.Intent{Effect: event.EffectRead, Path: name})
		writes = append(writes, event.Intent{Effect: event.EffectWrite, Path: name})
	}
	for _, name := range []string{".mcp.json", ".claude/settings.local.json", ".claude/hooks/guard.py", ".vscode/mcp.json", "/elsewhere/home/.claude.json", "/elsewhere/home/.claude/skills/a/SKILL.md"} {
		writes = append(writes, event.Intent{Effect: event.EffectWrite, Path: name})
	}
	want(t, gate, policyOf(ReadOnly), Allow, reads...)
	want(t, gate, policyOf(Auto, "+edit", "+edit(**)", "+edit(~/**)", "+edit(.claude/**)"), Confirm, writes...)
	want(t, gate, policyOf(Ask, "+edit(.claude/skills/**)"), Allow, writes[0])

	want(t, gate, policyOf(Auto, "+shell"), Confirm, lines(
		"transom mcp add a -- x", "transom mcp add-json a {}", "transom mcp import", "transom mcp login a", "transom mcp enable a", "transom mcp list --trust",
		"echo x > .claude/commands/a.md", "cp a.go .claude/skills/a/SKILL.md",
	)...)
	want(t, gate, policyOf(Auto), Allow, lines("transom mcp list", "cat .claude/skills/a/SKILL.md", "python .claude/skills/a/run.py")...)
}
