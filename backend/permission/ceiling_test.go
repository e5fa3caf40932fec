//go:build unix

package permission

import (
	"path/filepath"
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

	// Withholding some commands leaves it the jobs of the others.
	policy = policyOf(Auto).With(Kit{Never: []string{"Bash(rm:*)"}})
	want(t, gate, policy, Deny, lines("rm a.go")...)
	want(t, gate, policy, Allow, event.Intent{Effect: event.EffectNone, Tool: "shell_job"})
}

func TestARuleFollowsAnAgentIntoAWorktreeAndStillCoversTheProject(t *testing.T) {
	project := newProject(t)
	root := project.workspace.Root()
	gate := NewGate(project.workspace.CopyAt(t.TempDir()), project.home, project.spillDir)
	for _, written := range []string{"./private", "/private", "private/**", root + "/private"} {
		policy := policyOf(Auto, "+read("+root+"/**)")
		policy.Deny = []Rule{{Text: "read(" + written + ")"}}
		for _, file := range []string{"private/a", filepath.Join(root, "private/a")} {
			want(t, gate, policy, Deny, append(lines("cat "+file), event.Intent{Effect: event.EffectRead, Path: file})...)
		}
		want(t, gate, policy, Allow, lines("cat "+filepath.Join(root, "a.go"))...)
	}
}

func TestAReadOnlyAgentAsksForAReadOnlyWhereItsParentWould(t *testing.T) {
	gate, auto := newProject(t), policyOf(Auto)
	reads := []event.Intent{{Effect: event.EffectFetch, Tool: "web_search"}, {Effect: event.EffectCall, Tool: "mcp__s__get", Server: "s", Harmless: true}}
	want(t, gate, auto.Capped(ReadOnly), Allow, reads...)
	want(t, gate, auto.Capped(ReadOnly).Capped(ReadOnly), Allow, reads...)
	want(t, gate, auto.Capped(ReadOnly), Deny, event.Intent{Effect: event.EffectCall, Tool: "mcp__s__put", Server: "s"})
	for _, policy := range []Policy{policyOf(ReadOnly), policyOf(Edits), auto.Capped(Ask), auto.Capped(ReadOnly).Capped(Ask)} {
		want(t, gate, policy.Capped(ReadOnly), Confirm, reads...)
	}
}
