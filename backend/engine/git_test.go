package engine_test

import (
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
)

func TestTheAgentFindsGitAndCommitsOnceAllowed(t *testing.T) {
	r := newRig(t, map[string]string{"cart.go": "package cart\n"},
		do(use("search_tools", args{"query": "commit"})),
		do(use("call_tool", args{"name": "git_commit", "arguments": `{"message":"Add the cart","paths":["cart.go"]}`})),
		do(use("git_log", args{})),
		say("Done."))
	r.inGit(newRepository...)
	r.set("permission.mode", "ask")
	r.send("Commit it.")
	if found := next[event.ToolResult](r); !strings.Contains(found.Content, "git_commit") {
		t.Errorf("got %s", found.Content)
	}
	asked := next[event.PermissionRequested](r)
	if asked.Intent.Command != "git commit -m 'Add the cart' -- cart.go" {
		t.Errorf("got %+v", asked.Intent)
	}
	r.Must(r.Allow(r.session, engine.Consent{CallID: asked.CallID}))
	next[event.ToolResult](r)
	if log := next[event.ToolResult](r); !strings.Contains(log.Content, "Ada: Add the cart") {
		t.Errorf("got %s", log.Content)
	}
	next[event.RunEnded](r)
}
