package config

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/located"
	"transom/backend/mcp/mcpconfig"
	"transom/backend/roster"
	"transom/backend/skill"
)

const (
	claudeHooks = ".claude/hooks"
	agentItem   = "Agent"
)

// extensionItems lists a project's MCP servers, the hooks in Claude Code's settings, the skills that allow or run something,
// and the agents that choose a model or replace a built-in one.
func extensionItems(dir string) (items []TrustItem) {
	if name := filepath.Join(dir, mcpconfig.ProjectFile); exists(name) {
		item := fileItem(dir, name, "MCP servers")
		if _, err := os.Readlink(name); err != nil || leadsWithin(dir, name) {
			item.Lines = whole(mcpconfig.Describe(dir))
		}
		items = append(items, item)
	}
	for _, name := range []string{".claude/settings.json", ".claude/settings.local.json"} {
		if item := hookSettings(dir, name); item.version != "" {
			items = append(items, item)
		}
	}
	for _, claim := range skill.NeedingTrust(dir) {
		item := TrustItem{Path: claim.Path, What: "Skill", Lines: whole(claim.Lines), version: claim.Version}
		if claim.Kind == event.SkillCommand {
			item.What = "Slash command"
		}
		items = append(items, item)
	}
	for _, claim := range roster.NeedingTrust(dir) {
		items = append(items, TrustItem{Path: claim.Path, What: agentItem, Lines: whole(claim.Lines), version: claim.Version})
	}
	return items
}

func leadsWithin(dir, link string) bool {
	target, err := filepath.EvalSymlinks(link)
	return err == nil && strings.HasPrefix(target, dir+string(filepath.Separator))
}

// hookSettings has no version if the file has no hooks. Nothing else in it counts, since Claude Code rewrites it at every approval.
func hookSettings(dir, name string) TrustItem {
	item := TrustItem{Path: name, What: "Hooks"}
	root, fault := located.ReadJSON(filepath.Join(dir, name), name, maxHashedBytes)
	if fault != nil {
		return item // no hook of it runs
	}
	var content strings.Builder
	for _, member := range root.Items {
		if !strings.EqualFold(member.Name, "hooks") { // a file may have it twice, and both run
			continue
		}
		for _, when := range member.Items {
			item.Lines = append(item.Lines, hookLines(when.Name, when)...)
			outline(&content, when)
		}
	}
	if root.Get("disableAllHooks").IsTrue() {
		item.Lines = append(item.Lines, "disableAllHooks = true")
		content.WriteString("off")
	}
	if content.Len() > 0 {
		item.Lines, item.version = whole(item.Lines), contentVersion([]byte(content.String()))
	}
	return item
}

func hookLines(when string, value located.Value) (lines []string) {
	if matcher := value.Get("matcher").Text; matcher != "" {
		when += " (" + matcher + ")"
	}
	if command := value.Get("command", "url"); command.IsScalar() {
		words := []string{when + ":", strings.ReplaceAll(command.Text, "\n", " ⏎ ")}
		for _, argument := range value.Get("args").Items {
			words = append(words, argument.Text)
		}
		lines = []string{strings.Join(words, " ")}
	}
	for _, item := range value.Items {
		lines = append(lines, hookLines(when, item)...)
	}
	return lines
}

// outline writes all of a value but where it stands in its file.
func outline(to *strings.Builder, value located.Value) {
	fmt.Fprintf(to, "%q %d %q %d\n", value.Name, value.Kind, value.Text, len(value.Items))
	for _, item := range value.Items {
		outline(to, item)
	}
}

// isLitter takes what hooks leave beside their scripts, which would end the trust at their first run.
func isLitter(name string) bool {
	return slices.Contains([]string{"__pycache__", "node_modules", ".venv", "logs", ".DS_Store"}, path.Base(name)) ||
		slices.Contains([]string{".log", ".json", ".jsonl", ".txt", ".md"}, path.Ext(name))
}
