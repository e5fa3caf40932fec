package engine_test

import (
	"os"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func TestTheAgentReadsEditsAndRunsTheTests(t *testing.T) {
	r := newRig(t, map[string]string{"sum.sh": "echo $((2 - 2))\n", "test.sh": `test "$(sh sum.sh)" = 4 && echo PASS`},
		scripted.Reply{Reasoning: "Look first.", Calls: []scripted.Call{use("file_read", args{"path": "sum.sh"}), use("search", args{"pattern": "sum"})}},
		do(use("file_patch", args{"path": "sum.sh", "search": "2 - 2", "replace": "2 + 2"}), use("shell", args{"command": "sh test.sh"})),
		say("Fixed."))

	end := r.run("Fix the sum", event.StatusDone)

	equal(t, end.Text, "Fixed.")
	r.Expect("sum.sh", "echo $((2 + 2))\n")
	contains(t, r.lastMessage(), "PASS")
	r.untilLive("PASS")
	equal(t, r.lastRequest().Messages[2].Reasoning, "Look first.")
	lacks(t, string(r.lastRequest().Raw), `"temperature"`)
	r.expectRequestsStored()
	total := 0
	for _, reply := range stored[event.AssistantMessage](r) {
		total += reply.Usage.InputTokens
	}
	equal(t, end.Usage.InputTokens, total)
}

func TestCallsKeepTheirOrderAroundWrites(t *testing.T) {
	read := use("file_read", args{"path": "a.txt"})
	r := newRig(t, map[string]string{"a.txt": "one\ntwo\n"}, do(
		read,
		use("file_patch", args{"path": "a.txt", "search": "one", "replace": "ONE"}),
		use("file_patch", args{"path": "a.txt", "search": "two", "replace": "TWO"}),
		read,
	), say("Done."))

	r.run("go", event.StatusDone)

	r.Expect("a.txt", "ONE\nTWO\n")
	results := r.lastRequest().Messages[3:]
	contains(t, results[0].Text, "one", "two")
	contains(t, results[3].Text, "ONE", "TWO")
}

func TestBadCallsGetAnErrorAndTheSessionGoesOn(t *testing.T) {
	for name, test := range map[string]struct {
		call scripted.Call
		want string
	}{
		"unknown tool":     {scripted.Call{Name: "files.read now", Arguments: "{}"}, "The tools are file_read"},
		"broken JSON":      {scripted.Call{Name: "file_read", Arguments: `{"path":`}, "not valid JSON"},
		"an array":         {scripted.Call{Name: "file_read", Arguments: `["a"]`}, "must be a JSON object"},
		"no arguments":     {scripted.Call{Name: "file_read"}, `"path" is missing`},
		"wrong type":       {use("file_read", args{"path": 3}), `"path" must be of type string`},
		"unknown argument": {use("file_read", args{"file": "a"}), "the arguments are path, offset, limit"},
		"nested argument":  {use("file_patch", args{"path": "a", "edits": []args{{"search": "x"}}}), `"edits[0].replace" is missing`},
		"huge notebook":    {use("update_notebook", args{"content": strings.Repeat("x", 16_001)}), "16000 bytes at most"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, nil, do(test.call), say("Sorry."))
			r.run("go", event.StatusDone)
			contains(t, r.lastMessage(), "Error: ", test.want)
			equal(t, stored[event.ToolResult](r)[0].Outcome, event.OutcomeFailed)
		})
	}
}

func TestQuotedNumbersAndNullsAreForgiven(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "one\ntwo\nthree\n"},
		do(use("file_read", args{"path": "a.txt", "offset": "3", "limit": nil})), say("Done."))
	r.run("go", event.StatusDone)
	contains(t, r.lastMessage(), "three")
	lacks(t, r.lastMessage(), "two")
}

func TestEveryCallRunsWhateverItsID(t *testing.T) {
	touch := func(id, name string) scripted.Call {
		call := use("file_write", args{"path": name, "content": name})
		call.ID, call.NoID = id, id == ""
		return call
	}
	r := newRig(t, nil,
		do(touch("same", "a"), touch("same", "b"), touch("", "c"), touch("functions.write:0", "d")),
		do(touch("same", "e")), say("Done."))

	r.run("go", event.StatusDone)

	for _, name := range []string{"a", "b", "c", "d", "e"} {
		r.Expect(name, name)
	}
	requests := r.model.Requests()
	equal(t, requests[1].Messages[2].Calls[0].ID, "same")
	for i, call := range requests[1].Messages[2].Calls {
		equal(t, requests[2].Messages[2].Calls[i].ID, call.ID)
	}
}

func TestACallCutByTheTokenLimitIsNotRun(t *testing.T) {
	r := newRig(t, nil, scripted.Reply{Finish: "length", Calls: []scripted.Call{
		use("file_write", args{"path": "whole", "content": "x"}),
		{Name: "file_write", Arguments: `{"path":"cut","content":"x"}`},
	}}, say("Done."))

	r.run("go", event.StatusDone)

	r.Expect("whole", "x")
	_, err := os.Stat(r.Abs("cut"))
	equal(t, os.IsNotExist(err), true)
	contains(t, r.lastMessage(), "limit on output tokens")
}

func TestATextCutByTheTokenLimitCanBeContinued(t *testing.T) {
	r := newRig(t, nil, scripted.Reply{Text: "First half", Finish: "length"}, say("Second half"))
	equal(t, r.run("go", event.StatusLimit).Problem.Code, event.ProblemOutputLimit)
	r.Must(r.Continue(r.session))
	equal(t, r.ends(event.StatusDone).Text, "Second half")
	equal(t, r.lastMessage(), "Continue.")
}

func TestARepeatedFailureGetsANudgeAndThenAStop(t *testing.T) {
	r := newRig(t, nil)
	r.model.Respond(func(scripted.Request) scripted.Reply { return do(use("file_read", args{"path": "missing"})) })

	end := r.run("go", event.StatusLimit)

	contains(t, end.Problem.Cause, "same failing call to file_read 5 times")
	requests := r.model.Requests()
	equal(t, len(requests), 5)
	lacks(t, string(requests[2].Raw), "has now failed")
	contains(t, string(requests[3].Raw), "has now failed 3 times")
}

func TestFailingTestsBetweenEditsAreNotALoop(t *testing.T) {
	r := newRig(t, nil)
	for i := range 7 {
		r.model.Add(do(use("file_write", args{"path": "try", "content": strings.Repeat("x", i+1)})), do(use("shell", args{"command": "false"})))
	}
	r.model.Add(say("Done."))
	r.run("go", event.StatusDone)
	equal(t, len(stored[event.Nudged](r)), 0)
}

func TestEmptyRepliesGetANudgeAndThenAStop(t *testing.T) {
	r := newRig(t, nil, say(""), say("Here."), say(""), say(" \n"), say(""))
	equal(t, r.run("go", event.StatusDone).Text, "Here.")
	contains(t, r.lastMessage(), "Your last reply was empty")
	contains(t, r.run("again", event.StatusLimit).Problem.Cause, "3 empty replies")
}

func TestTheStepLimitBoundsEachRun(t *testing.T) {
	list := do(use("dir_list", args{"path": "."}))
	r := newRig(t, nil, list, list, list, say("Done."))
	r.set("agent.autoContinueLimit", "2")

	contains(t, r.run("go", event.StatusLimit).Problem.Remedy, "agent.autoContinueLimit")
	equal(t, len(r.model.Requests()), 2)
	r.Must(r.Continue(r.session))
	r.ends(event.StatusDone)
}

func TestAFailedAttemptIsRetriedAndLeavesNoTrace(t *testing.T) {
	write := []scripted.Call{use("file_write", args{"path": "never", "content": "x"})}
	for name, failure := range map[string]scripted.Reply{
		"429":         {Status: 429, Body: `{"error":{"message":"slow down"}}`, Header: map[string]string{"Retry-After-Ms": "20"}},
		"HTML 502":    {Status: 502, Body: "<html><title>Bad gateway</title></html>"},
		"no finish":   {Text: "void", Calls: write, Fault: scripted.FaultNoFinish},
		"reset":       {Text: "void", Calls: write, Fault: scripted.FaultReset},
		"error chunk": {Text: "void", Fault: scripted.FaultErrorChunk},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, nil, failure, say("Fine."))
			equal(t, r.run("go", event.StatusDone).Text, "Fine.")
			equal(t, len(stored[event.AssistantMessage](r)), 1)
			equal(t, len(stored[event.ToolStarted](r)), 0)
			equal(t, string(r.model.Requests()[0].Raw), string(r.lastRequest().Raw))
			retry := stored[event.RequestFailed](r)[0]
			equal(t, retry.Attempt, 1)
			equal(t, retry.DelayMs >= 20, failure.Status == 429)
		})
	}
}

func TestRetriesAreBoundedAndThePromptSurvives(t *testing.T) {
	broken := scripted.Reply{Text: "void", Fault: scripted.FaultNoFinish}
	r := newRig(t, nil, broken, broken, broken, say("Fine."))

	end := r.run("my long prompt", event.StatusError)

	equal(t, end.Problem.Code, event.ProblemStream)
	equal(t, end.Text, "")
	r.Must(r.Continue(r.session))
	r.ends(event.StatusDone)
	contains(t, r.lastMessage(), "my long prompt")
}

func TestRefusedReasoningIsDroppedOnce(t *testing.T) {
	r := newRig(t, nil,
		scripted.Reply{Reasoning: "Signed.", Calls: []scripted.Call{use("dir_list", args{"path": "."})}},
		scripted.Reply{Status: 400, Body: `{"error":{"message":"thinking block is bound to a different conversation"}}`},
		say("Done."))

	r.run("go", event.StatusDone)

	lacks(t, string(r.lastRequest().Raw), "Signed.")
	contains(t, stored[event.EpochStarted](r)[1].Reason, "reasoning")
	r.expectRequestsStored()
}

func TestAWrongKeyIsNamedAndNeverLogged(t *testing.T) {
	r := newRig(t, nil, say("Hello."))
	r.model.RequireKey("right-key")
	r.set("llm.apiKey", "wrong-key")

	r.send("go")
	problem := next[event.RunEnded](r).Problem

	equal(t, problem.Code, event.ProblemAuth)
	contains(t, problem.Remedy, "llm.apiKey")
	lacks(t, problem.Error(), "wrong-key")
	r.set("llm.apiKey", "right-key")
	r.Must(r.Continue(r.session))
	equal(t, next[event.RunEnded](r).Text, "Hello.")
}

func TestAWindowTooSmallForThePrefixSaysSo(t *testing.T) {
	r := newRig(t, nil, say("Never."))
	r.model.SetWindow(100)
	r.send("go")
	equal(t, next[event.RunEnded](r).Problem.Code, event.ProblemOverflow)
	equal(t, len(r.model.Requests()) <= 1, true)
}
