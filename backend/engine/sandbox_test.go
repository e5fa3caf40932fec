//go:build unix

package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"transom/backend/event"
	"transom/backend/sandbox"
	"transom/backend/sandbox/sandboxtest"
)

// writingOutside is a rig whose model tries a write outside the project, then asks to leave the sandbox for it.
func writingOutside(t *testing.T) (r *rig, written func() bool) {
	sandboxtest.Need(t, "")
	target := filepath.Join(sandboxtest.Outside(t), "a.txt")
	// In a script, the write is hidden from the gate.
	const command = "sh save.sh"
	r = newRig(t, map[string]string{"save.sh": "echo a >'" + target + "'"},
		do(use("shell", args{"command": command})), do(use("shell", args{"command": command, "outside_sandbox": true})), say("Done."))
	return r, func() bool {
		_, err := os.Stat(target)
		return err == nil
	}
}

func TestABlockedCommandRunsOutsideOnceAllowed(t *testing.T) {
	r, written := writingOutside(t)
	r.send("go")

	equal(t, next[event.ToolStarted](r).Intent.Sandboxed, true)
	equal(t, next[event.ToolResult](r).Display.Blocked, true)
	request := next[event.PermissionRequested](r)
	contains(t, r.lastMessage(), "outside_sandbox")
	equal(t, request.Intent.Escapes && !request.Intent.Sandboxed, true)
	equal(t, written(), false)

	r.Must(r.Decide(r.session, event.PermissionDecided{CallID: request.CallID, Allowed: true}))
	equal(t, next[event.ToolResult](r).Outcome, event.OutcomeOK)
	r.ends(event.StatusDone)
	equal(t, written(), true)
}

func TestAnUnattendedRunDoesNotLeaveTheSandbox(t *testing.T) {
	r, written := writingOutside(t)
	r.Engine = r.start(true)
	contains(t, r.run("go", event.StatusNeedsInput).Problem.Cause, "sandbox")
	equal(t, written(), false)
}

func TestWithTheSandboxOffThereIsNothingToLeave(t *testing.T) {
	r, written := writingOutside(t)
	r.set("sandbox.mode", "off")
	r.run("go", event.StatusDone)
	for _, started := range stored[event.ToolStarted](r) {
		equal(t, started.Intent.Sandboxed || started.Intent.Escapes, false)
	}
	equal(t, written(), true)
}

func TestTheSandboxFollowsTheMode(t *testing.T) {
	r := newRig(t, nil)
	for _, c := range []struct {
		sandbox, permission string
		wanted              bool
	}{{"auto", "auto", true}, {"auto", "edits", false}, {"on", "ask", true}, {"off", "auto", false}} {
		r.set("sandbox.mode", c.sandbox)
		r.set("permission.mode", c.permission)
		state, err := r.Sandbox("")
		r.Must(err)
		equal(t, state.Wanted, c.wanted)
		equal(t, state.SandboxSupport, sandbox.Support())
	}
}
