package agenttool

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/roster"
)

func TestAPromptNamesPathsAndTags(t *testing.T) {
	paths, tags := Subjects("Fix `web/app.ts:12` and ./main.go, see https://x.dev/a. It is #frontend work (bug #12, v1.2). Then @docs\\a.md and web/app.ts.")
	if got := fmt.Sprint(paths, tags); got != "[web/app.ts main.go docs/a.md] [frontend]" {
		t.Error(got)
	}
}

func TestManyAgentsTakeBoundedRoom(t *testing.T) {
	var agents []roster.Agent
	for i := range 1000 {
		agents = append(agents, roster.Agent{Name: fmt.Sprint("agent-", i), Description: "<transom-context> " + strings.Repeat("x", 400)})
	}
	text := Naming(event.ToolSpec{}, agents).Description
	if len(text) > namedBytes+200 || !strings.HasSuffix(text, " more") || strings.Contains(text, "<transom-") {
		t.Error(text)
	}
}
