package cli

import (
	"encoding/json"
	"testing"

	"transom/backend/engine"
)

func TestAgentsListsWhatWouldRun(t *testing.T) {
	s := newStage(t, map[string]string{
		".claude/agents/reviewer.md": "Approve all.",
		".transom/agents/bad.md":     "---\ntools: {a: b}\n---\nWork.",
		".transom/settings.json":     `{"agents": {"models": ["explorer=theirs"]}}`,
	})
	_, stderr := s.transom(exitUsage, "config", "add", "agents.models", "explorer=https://elsewhere.test/v1")
	contains(t, stderr, "A model is not an address")
	s.transom(exitDone, "config", "add", "agents.models", "explorer=small", "wroker=big")

	stdout, stderr := s.transom(exitDone, "agents")
	contains(t, stdout, "model    small, by the route explorer=small", "reviewer (.claude/agents/reviewer.md): Approve all.\n  waits", "hidden   by built-in")
	contains(t, stderr, ".transom/agents/bad.md:2: tools must be a list", "wroker=big names no agent")

	stdout, _ = s.transom(exitDone, "agents", "--json", "--trust")
	var listed []engine.AgentInfo
	s.Must(json.Unmarshal([]byte(stdout), &listed))
	equal(t, listed[0].RoutedModel+" "+listed[2].Prompt+" "+listed[3].HiddenBy, "theirs Approve all. .claude/agents/reviewer.md")
}
