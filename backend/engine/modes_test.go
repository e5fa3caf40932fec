package engine_test

import (
	"os"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/llm/scripted"
	"transom/backend/store"
)

func (r *rig) setMode(mode event.WorkMode) engine.SessionMode {
	r.t.Helper()
	shown, err := r.SetMode(r.session, mode)
	r.Must(err)
	return shown
}

func TestABlankSessionsModeIsRestoredAndListsNoSession(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil, say("Hello."))
	contains(t, r.setMode(event.ModeExecute).Notice, "needs an active task")
	r.send("/plan")
	r.ExpectError(r.Send(r.session, "/agent", event.DeliverNextStep), "needs an active task")
	r.setMode(event.ModePlan)
	listed, err := r.db.Sessions(r.Workspace.Root())
	r.Must(err)
	equal(t, len(listed), 0)

	r.Engine, r.session = r.start(false), store.NewSessionID()
	headless, err := r.Mode(r.session)
	r.Must(err)
	equal(t, headless.Mode, event.ModeWork)
	restored, err := r.RestoreMode(r.session)
	r.Must(err)
	equal(t, restored.Mode, event.ModePlan)
	_, err = r.start(false).SetMode(store.NewSessionID(), event.ModeWork) // in another window
	r.Must(err)
	r.run("Hello?", event.StatusDone)
	contains(t, r.lastMessage(), "Plan mode.", "plan_write")

	fresh, err := r.RestoreMode(store.NewSessionID())
	r.Must(err)
	equal(t, fresh.Mode, event.ModeWork)
	kept, err := r.start(false).RestoreMode(r.session)
	r.Must(err)
	equal(t, kept.Mode, event.ModePlan)
}

func TestPlanModeHoldsFromTheNextCallAndLeavesThePrefixAlone(t *testing.T) {
	t.Parallel()
	draft := use("task_write", args{"title": "Guide", "intent": "A guide."})
	r := newRig(t, nil, do(draft),
		scripted.Reply{Text: "Writing.", Hold: true, Calls: []scripted.Call{use("file_write", args{"path": "a.md", "content": "a"}), draft}},
		say("Drafted."), say("Working."))
	r.send("Write it.")
	contains(t, next[event.ToolResult](r).Content, "only in Plan mode")
	r.untilLive("Writing.")
	lacks(t, string(r.lastRequest().Raw), "plan_write")
	r.setMode(event.ModePlan)
	r.model.Release()
	equal(t, next[event.ToolResult](r).Outcome, event.OutcomeDenied)
	r.ends(event.StatusDone)
	_, err := os.Stat(r.Abs("a.md"))
	equal(t, os.IsNotExist(err), true)

	passed := r.setMode(event.ModeExecute)
	equal(t, passed, engine.SessionMode{Mode: event.ModeWork, Notice: "The task guide has no plan yet. Make one with /plan."})
	r.run("Go on.", event.StatusDone)
	contains(t, r.lastMessage(), "planning is over")
	equal(t, len(stored[event.EpochStarted](r)), 1)
	equal(t, r.setMode(event.ModePlan), engine.SessionMode{Mode: event.ModePlan, Task: "guide", Title: "Guide"})
}

func TestPlanToolsNameTheFieldAtFaultAndKeepTheUsersEdits(t *testing.T) {
	t.Parallel()
	step := func(id string, needs ...string) args {
		return args{"id": id, "title": "Write " + id, "criteria": []string{"It is there."}, "dependsOn": needs}
	}
	plan := func(steps ...args) scripted.Call { return use("plan_write", args{"steps": steps}) }
	r := newRig(t, nil, do(
		plan(step("a")),
		use("task_write", args{"title": "Guide", "intent": "A guide.", "status": "approved"}),
		use("task_write", args{"title": "Guide", "intent": "A guide."}),
		plan(step("a", "b"), step("b", "a")),
		plan(args{"id": "a", "title": "Write", "criteria": []string{" "}}),
		use("sdd_write", args{"design": "Short.", "invariants": []args{{"id": "x", "text": ""}}}),
		plan(step("a")),
	), say("Planned."))
	r.run("/plan a guide", event.StatusDone)
	for i, want := range []string{"no task is active", `no argument "status"`, "Saved", "steps[1].dependsOn[0]", "steps[0].criteria", "invariants[0].text", "Saved"} {
		contains(t, stored[event.ToolResult](r)[i].Content, want)
	}
	r.ExpectError(r.Knowledge().CheckApproved("guide"), "not approved")

	file := knowledge.TaskFolder("guide") + "/plan.json"
	written, err := os.ReadFile(r.Abs(file))
	r.Must(err)
	for edited, want := range map[string]string{
		strings.Replace(string(written), "Write a", "The user's title", 1): "Call task_read",
		strings.Replace(string(written), `"Write a"`, "{}", 1):             "steps[0].title",
	} {
		r.Write(file, edited)
		r.model.Add(do(plan(step("b"))), say("No."))
		r.run("Again.", event.StatusDone)
		contains(t, r.lastMessage(), want)
		r.Expect(file, edited)
	}
}
