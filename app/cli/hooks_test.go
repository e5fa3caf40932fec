//go:build unix

package cli

import "testing"

func TestAClaudeCodeProjectsHooksRunHeadless(t *testing.T) {
	s := newStage(t, map[string]string{
		".claude/hooks/guard.sh": "if grep -q '\"tool_name\":\"Bash\"'; then echo \"No <b>shell</b>$TRANSOM_API_KEY.\" >&2; exit 2; fi\n",
		".claude/settings.json": `{"model": "opus", "hooks": {
			"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}]}],
			"Notification": [{"hooks": [{"type": "command", "command": "true"}]}]}}`,
	}, do(use("shell", args{"command": "touch made"})), say("Blocked."), say("Fine."))
	s.Env = append(s.Env, "TRANSOM_API_KEY=sk-a-key-that-no-hook-gets")

	_, progress := s.transom(0, "run", "--trust", "--permission-mode", "auto", "go")
	contains(t, progress, `.claude/settings.json:3: Transom has no hook event "Notification"`, "! PreToolUse hook blocked the call (.claude/settings.json:2, ", "blocked this call: No <b>shell</b>.")
	_, resumed := s.runJSON(0, "--continue", "again")
	page, _ := s.transom(0, "export", resumed.Session, "--format", "html")
	contains(t, page, "<summary>PreToolUse hook blocked the call</summary>", "No &lt;b&gt;shell")
	audit, _ := s.transom(0, "audit", resumed.Session)
	contains(t, audit, "Refused by the hook sh ")
}
