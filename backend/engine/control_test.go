package engine_test

import (
	"errors"
	"os"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/session"
)

var writeA = do(use("file_write", args{"path": "a.txt", "content": "new\n"}))

func TestAnEditWaitsForPermission(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "old\n"}, writeA, say("Done."))
	r.set("permission.mode", "ask")
	r.send("go")

	request := next[event.PermissionRequested](r)
	contains(t, request.Intent.Diff.Unified, "-old", "+new")
	r.Expect("a.txt", "old\n")
	equal(t, r.Answer(r.session, request.CallID, "yes"), session.ErrNotWaiting)
	r.Must(r.Decide(r.session, event.PermissionDecided{CallID: request.CallID, Allowed: true}))

	r.ends(event.StatusDone)
	r.Expect("a.txt", "new\n")
	equal(t, r.Decide(r.session, event.PermissionDecided{CallID: request.CallID}), session.ErrNotWaiting)
}

func TestADenialReachesTheModelWithItsNote(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "old\n"}, writeA, say("Understood."))
	r.set("permission.mode", "ask")
	r.send("go")
	r.Must(r.Decide(r.session, event.PermissionDecided{CallID: next[event.PermissionRequested](r).CallID, Note: "use b.txt"}))
	r.ends(event.StatusDone)
	r.Expect("a.txt", "old\n")
	contains(t, r.lastMessage(), "Denied: ", "use b.txt")
}

func TestWhatTheUserWritesWhileDecidingIsKept(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "old\n"}, writeA, say("Oh."))
	r.set("permission.mode", "ask")
	r.send("go")
	request := next[event.PermissionRequested](r)
	r.Write("a.txt", "mine\n")
	r.Must(r.Decide(r.session, event.PermissionDecided{CallID: request.CallID, Allowed: true}))
	r.ends(event.StatusDone)
	r.Expect("a.txt", "mine\n")
}

func TestAChangeOfModeAppliesToTheNextCall(t *testing.T) {
	held := writeA
	held.Text, held.Hold = "Writing.", true
	r := newRig(t, map[string]string{"a.txt": "old\n"}, held, say("Oh."))
	r.send("go")
	r.untilLive("Writing.")
	r.set("permission.mode", "read-only")
	r.model.Release()
	r.ends(event.StatusDone)
	r.Expect("a.txt", "old\n")
	contains(t, r.lastMessage(), "Denied: ", "Permission mode: read-only")
	equal(t, len(stored[event.EpochStarted](r)), 1)
}

func TestAnUnattendedRunEndsWhereItWouldWait(t *testing.T) {
	r := newRig(t, nil, writeA, do(use("report_to_user", args{"message": "Which one?"})), say("Done."))
	r.set("permission.mode", "ask")
	r.Engine = r.start(true)

	contains(t, r.run("go", event.StatusNeedsInput).Problem.Cause, "a.txt")
	_, err := os.Stat(r.Abs("a.txt"))
	equal(t, os.IsNotExist(err), true)
	equal(t, r.run("ask me", event.StatusNeedsInput).Text, "Which one?")
	r.run("the second", event.StatusDone)
	equal(t, r.lastMessage(), "the second")
}

func TestAQuestionWaitsForItsAnswer(t *testing.T) {
	r := newRig(t, nil, do(use("report_to_user", args{"message": "Tabs?", "options": []string{"Yes", "No"}})), say("Done."))
	r.send("go")
	question := next[event.QuestionAsked](r)
	equal(t, len(question.Options), 2)
	r.Must(r.Answer(r.session, question.CallID, "Spaces"))
	r.ends(event.StatusDone)
	contains(t, r.lastMessage(), "The user answered: Spaces")
}

func TestAQuestionTimesOutButAPermissionDoesNot(t *testing.T) {
	r := newRig(t, nil, do(use("report_to_user", args{"message": "May I?"})), writeA)
	r.set("agent.userPromptTimeoutMs", "1")
	r.set("permission.mode", "ask")
	r.Engine = r.start(true)

	r.run("go", event.StatusNeedsInput)

	equal(t, stored[event.QuestionAnswered](r)[0].TimedOut, true)
	contains(t, r.lastMessage(), "did not answer in time")
	equal(t, len(stored[event.PermissionDecided](r)), 0)
}

func TestStopEndsEveryKindOfWait(t *testing.T) {
	later := use("file_write", args{"path": "later", "content": "x"})
	for name, test := range map[string]struct {
		reply scripted.Reply
		mode  string
		wait  func(*rig)
		kept  string
	}{
		"a stream":     {scripted.Reply{Text: "Half a thought", Hold: true}, "auto", func(r *rig) { r.untilLive("thought") }, "Half a thought"},
		"a command":    {do(use("shell", args{"command": "echo be''gun; sleep 600"}), later), "auto", func(r *rig) { r.untilLive("begun") }, "begun"},
		"a permission": {do(later), "ask", func(r *rig) { next[event.PermissionRequested](r) }, "Not run"},
		"a question":   {do(use("report_to_user", args{"message": "?"}), later), "auto", func(r *rig) { next[event.QuestionAsked](r) }, "Stopped by the user"},
		"a retry":      {scripted.Reply{Status: 429, Header: map[string]string{"Retry-After": "200"}}, "auto", func(r *rig) { next[event.RequestFailed](r) }, "first"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, nil, test.reply, say("Back."))
			r.set("permission.mode", test.mode)
			r.send("first")
			test.wait(r)

			r.Stop(r.session)
			r.send("second") // while the run is still ending

			r.ends(event.StatusCancelled)
			equal(t, r.ends(event.StatusDone).Text, "Back.")
			contains(t, string(r.lastRequest().Raw), test.kept)
			equal(t, r.lastMessage(), "second")
			_, err := os.Stat(r.Abs("later"))
			equal(t, errors.Is(err, os.ErrNotExist), true)
		})
	}
}

func TestMessagesSteerOrWaitTheirTurn(t *testing.T) {
	r := newRig(t, nil,
		scripted.Reply{Text: "Working.", Hold: true, Calls: []scripted.Call{use("dir_list", args{"path": "."})}},
		say("First done."), say("Second done."))
	r.send("first task")
	r.untilLive("Working.")
	r.Must(r.Send(r.session, "second task", event.DeliverAfterRun))
	r.Must(r.Send(r.session, "use tabs", event.DeliverNextStep))
	r.Must(r.Send(r.session, "never mind", event.DeliverNextStep))
	queued, err := r.db.EventsOfType(r.session, event.MessageQueued{}.Type())
	r.Must(err)
	r.Must(r.Withdraw(r.session, queued[2].ID))
	r.model.Release()

	equal(t, r.ends(event.StatusDone).Text, "First done.")
	equal(t, r.ends(event.StatusDone).Text, "Second done.")

	steered := r.model.Requests()[1]
	equal(t, steered.Messages[len(steered.Messages)-1].Text, "use tabs")
	lacks(t, string(steered.Raw), "second task")
	equal(t, r.lastMessage(), "second task")
	lacks(t, string(r.lastRequest().Raw), "never mind")
	r.ExpectError(r.Withdraw(r.session, queued[0].ID), "already gone")
}

func TestASteerThatComesTooLateStartsTheNextRun(t *testing.T) {
	r := newRig(t, nil, scripted.Reply{Text: "All done.", Hold: true}, say("That too."))
	r.send("first")
	r.untilLive("All done.")
	r.send("one more thing")
	r.model.Release()
	r.ends(event.StatusDone)
	equal(t, r.ends(event.StatusDone).Text, "That too.")
}

func TestQueuedMessagesOutliveAStopAndARestart(t *testing.T) {
	r := newRig(t, nil, scripted.Reply{Text: "Busy.", Hold: true}, say("One."), say("Two."))
	r.send("first")
	r.untilLive("Busy.")
	r.Must(r.Send(r.session, "afterwards", event.DeliverAfterRun))
	r.Close()
	r.ends(event.StatusCancelled)
	equal(t, len(r.model.Requests()), 1)

	r.Engine = r.start(false)
	r.run("go on", event.StatusDone)
	r.ends(event.StatusDone)
	equal(t, r.lastMessage(), "afterwards")
}
