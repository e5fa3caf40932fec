//go:build unix

package permission

import (
	"testing"

	"transom/backend/event"
)

func TestPlanModeChangesNothingAndLeavesTheRestToTheMode(t *testing.T) {
	gate := newProject(t)
	policy := policyOf(Auto, "+edit", "+shell", "+unsandboxed", "+git_*", "+mcp__s")
	policy.Planning = true
	want(t, gate, policy, Deny, append(lines("touch a", "ls > a", "ls && go generate", "git commit -m x"),
		event.Intent{Effect: event.EffectWrite, Path: "a.go"},
		event.Intent{Effect: event.EffectWrite, Parts: []event.Intent{{Effect: event.EffectWrite, Path: "a.go"}}},
		event.Intent{Effect: event.EffectNetwork, Tool: "git_pr", Command: "gh pr create"},
		event.Intent{Effect: event.EffectCall, Tool: "mcp__s__put", Server: "s"},
	)...)
	want(t, gate, policy, Allow, append(lines("ls", "grep x a.go"),
		event.Intent{Effect: event.EffectNone, Tool: "plan_write"},
		event.Intent{Effect: event.EffectRead, Path: "a.go"},
		event.Intent{Effect: event.EffectFetch, Tool: "web_search"},
		event.Intent{Effect: event.EffectCall, Tool: "mcp__s__get", Server: "s", Harmless: true},
	)...)
}

func TestAKitHasWhatItNamesAndNotWhatItWithholds(t *testing.T) {
	kit := Kit{Only: []string{"Read", "Bash(go test:*)", "git_*", "mcp__s"}, Never: []string{"git_commit", "report_to_user"}}
	for tool, has := range map[string]bool{
		"file_read": true, "shell": true, "shell_job": true, "git_log": true, "mcp__s__get": true, "history_recall": true, "worktree_merge": true,
		"file_write": false, "apply_patch": false, "git_commit": false, "mcp__other__get": false, "report_to_user": false,
	} {
		if kit.Has(tool) != has {
			t.Errorf("%s: want %v", tool, has)
		}
	}
	gate, policy := newProject(t), policyOf(Auto, "+shell").With(kit)
	want(t, gate, policy, Allow, lines("go test ./...")...)
	want(t, gate, policy, Deny, lines("go test ./... && rm a.go", "go build")...)
}
