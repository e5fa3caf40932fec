//go:build unix

package engine_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/llm/scripted"
	"transom/backend/shell"
)

func TestFourExplorersAreAskedAtOnceAndOnlyTheirSummariesReturn(t *testing.T) {
	r := newFamily(t, map[string]string{"TRANSOM.md": "House rule.", "own.txt": "for the parent"})
	calls := []scripted.Call{use("file_read", args{"path": "own.txt"})}
	for i := range 4 {
		r.Write(fmt.Sprint("f", i), fmt.Sprint("BULK", i))
		calls = append(calls, spawning("explorer", fmt.Sprint("PART", i)))
		r.script(fmt.Sprint("PART", i), read(fmt.Sprint("f", i)), held(fmt.Sprint("Summary", i)))
	}
	r.script(goal, do(calls...), say("Done."))
	r.send(goal)
	for i := range 4 {
		r.untilLive(fmt.Sprint("Summary", i)) // and none of these replies has ended
	}
	for range 4 {
		r.model.Release()
	}
	end := r.settles(event.StatusDone)

	sent := 0
	for _, request := range r.model.Requests() {
		sent += request.PromptTokens
	}
	equal(t, end.Usage.InputTokens, sent)
	for _, request := range r.requestsOf(goal) {
		lacks(t, string(request.Raw), "BULK")
	}
	for i := range 4 {
		contains(t, r.sentTo(goal), fmt.Sprintf("[Sub-agent %s is done.]\nSummary%d", r.childTitled(fmt.Sprint("PART", i)), i))
		contains(t, r.sentTo(fmt.Sprint("PART", i)), fmt.Sprint("BULK", i), "You are an explorer", "House rule.", "Permission mode: read-only")
	}
	lacks(t, r.sentTo("PART0"), "for the parent")
	equal(t, stored[event.ChildEnded](r)[0].Steps, 2)
}

func TestChildrenTakeTurnsAndAWaitingParentHoldsNoPlace(t *testing.T) {
	r := newFamily(t, nil)
	r.set("agents.maxParallel", "1")
	r.script("MIDDLE", do(spawning("explorer", "LEAF1"), spawning("explorer", "LEAF2")), say("Both answered."))
	r.script("LEAF", held("First leaf."), do(spawning("explorer", "DEEPER")), say("Second leaf."))
	r.script(goal, do(spawning("worker", "MIDDLE")), say("Done."))
	r.send(goal)
	r.untilLive("First leaf.")
	r.childTitled("LEAF1")
	r.childTitled("LEAF2")
	equal(t, len(r.requestsOf("LEAF")), 1)
	r.model.Release()
	r.settles(event.StatusDone)
	contains(t, r.sentTo("MIDDLE"), "First leaf.", "Second leaf.")
	lacks(t, toolNames(r.requestsOf("LEAF")[0]), "spawn_agent")
	equal(t, len(r.requestsOf("DEEPER")), 0)
}

func TestACallThatCannotStartAChildSaysWhy(t *testing.T) {
	r := newFamily(t, map[string]string{".transom/agents/odd.md": agentFile("name: odd")})
	r.set("agents.maxPerRun", "1")
	r.set("permission.deny", `["Task(Plan)"]`)
	r.script("FINE", say("Found."))
	results := r.delegate(
		spawning("nobody", "x"), spawning("explorer", " "), use("spawn_agent", args{"agent": "worker", "prompt": "x", "resume": r.session}),
		spawning("architect", "x"), spawning("Explore", "FINE"), running("true"), spawning("explorer", "x"),
	)
	for i, want := range []string{"odd", "prompt is empty", "no sub-agent", "Denied: The rule Task(Plan)", "Found.", "", "agents.maxPerRun"} {
		contains(t, results[i], want)
	}
	r.set("agents.maxDepth", "0")
	contains(t, r.delegate(spawning("explorer", "x"))[0], "agents.maxDepth is 0")
}

func TestStopEndsOneChildOrAllBelowTheParentWithTheirJobs(t *testing.T) {
	r := newFamily(t, nil)
	r.set("agents.maxParallel", "1")
	r.script("ALONE", held("Half a thought"))
	r.script("MIDDLE", do(use("shell", args{"command": "sleep 600", "background": true})), do(spawning("explorer", "LEAF1"), spawning("explorer", "LEAF2")))
	r.script("LEAF", held("Deep down"))
	r.script(goal, do(spawning("explorer", "ALONE")), do(spawning("worker", "MIDDLE")))
	ended := make(chan bool, 1)
	r.OnJob(func(job *shell.Job) {
		go func() { _, stopped := job.Follow(io.Discard); ended <- stopped }()
	})
	r.send(goal)
	r.untilLive("Half a thought")
	r.Stop(r.childTitled("ALONE"))
	r.untilLive("Deep down")
	contains(t, r.sentTo(goal), "did not finish (cancelled)", "Half a thought")

	tree := []string{r.childTitled("MIDDLE"), r.childTitled("LEAF1"), r.childTitled("LEAF2")}
	r.Stop(r.session)
	r.settles(event.StatusCancelled)
	for _, id := range tree {
		equal(t, eventsOf[event.RunEnded](r, id)[0].Status, event.StatusCancelled)
	}
	equal(t, len(r.requestsOf("LEAF")), 1)
	equal(t, <-ended, true)
}

func TestAChildsSpendingCountsForItselfAndForTheRun(t *testing.T) {
	r := newFamily(t, nil)
	r.model.SetPrices(event.Prices{Input: 1000, CacheRead: 1000, Output: 1000}) // over a dollar a step
	r.set("agents.spendingLimit", "0.5")
	r.script("COSTLY", do(use("dir_list", args{"path": "."})), do(use("dir_list", args{"path": "."})))
	contains(t, r.delegate(spawning("explorer", "COSTLY"))[0], "did not finish (limit)", "its limit is $0.5.")
	equal(t, len(r.requestsOf("COSTLY")), 1)
	equal(t, fmt.Sprintf("%.4f", inspect.Survey(r.log()).Cost), fmt.Sprintf("%.4f", stored[event.RunEnded](r)[0].Usage.Cost))

	// The parent's one step fits in this, and the child's first does not.
	r.set("agents.spendingLimit", "0")
	parentStep := stored[event.AssistantMessage](r)[1].Usage.Cost
	r.set("agent.spendingLimit", fmt.Sprint(parentStep+*stored[event.ChildEnded](r)[0].Cost/2))
	r.script(goal, do(spawning("explorer", "COSTLY")))
	r.send(goal)
	contains(t, r.settles(event.StatusLimit).Problem.Remedy, "agent.spendingLimit")
	equal(t, len(r.requestsOf("COSTLY")), 2)
}

func TestAChildIsSteeredAndResumedWithItsHistory(t *testing.T) {
	r := newFamily(t, nil)
	looking := held("Looking")
	looking.Calls = []scripted.Call{use("dir_list", args{"path": "."})}
	r.script("TASK", looking, say("First answer."), say("Second answer."))
	r.script(goal, do(spawning("explorer", "TASK")), say("Done."))
	r.send(goal)
	r.untilLive("Looking")
	child := r.childTitled("TASK")
	r.Must(r.Send(child, "Mind the tests.", event.DeliverNextStep))
	r.ExpectError(r.Send(child, "/model other", event.DeliverNextStep), "not for a sub-agent")
	r.model.Release()
	r.settles(event.StatusDone)

	again := use("spawn_agent", args{"agent": "explorer", "prompt": "And more?", "resume": child})
	contains(t, r.delegate(again)[0], "Second answer.")
	contains(t, r.sentTo("TASK"), "Mind the tests.", "First answer.", "And more?")
	equal(t, stored[event.ChildStarted](r)[1].Resumed, true)

	r.session = r.forkAt(r.session, 0)
	contains(t, r.delegate(again)[0], "before it was forked")
}

func TestAChildHasItsOwnToolsAndModel(t *testing.T) {
	r := newFamily(t, nil)
	for name, front := range map[string]string{"narrow": "tools: Read, git_status\nmodel: other", "lost": "model: x@nowhere"} {
		r.userFile("agents/"+name+".md", agentFile("description: Is "+name+"\n"+front))
	}
	r.set("llm.contextWindow", "100000")
	r.script("TASK", do(writing("a", "x"), use("call_tool", args{"name": "shell", "arguments": args{"command": "touch a"}}), use("review_submit", args{"approved": true})), say("Could not."))
	results := r.delegate(spawning("narrow", "TASK"), spawning("lost", "x"))
	contains(t, results[1], "did not finish (error)", "x@nowhere")
	contains(t, string(r.requestsOf(goal)[0].Raw), `\nnarrow: Is narrow`)

	asked := r.requestsOf("TASK")[0]
	equal(t, asked.Model+" "+r.lastRequest().Model, "other "+scripted.Model)
	contains(t, toolNames(asked), "file_read", "git_status")
	lacks(t, toolNames(asked), "shell")
	equal(t, strings.Count(r.sentTo("TASK"), "You were not given it."), 3)
	r.expectMissing("a")
}

func TestHooksSeeAChildAsClaudeCodeShowsIt(t *testing.T) {
	r := newFamily(t, nil)
	keep, inputs := r.hookInputs()
	r.userHooks(hookGroups{
		"PreToolUse": {hookOn("Task|LS", keep)}, "UserPromptSubmit": {hookOn("", keep)}, "Stop": {hookOn("", keep)},
		"SubagentStart": {hookOn("explorer", keep+"echo Welcome")},
		"SubagentStop":  {hookOn("explorer", keep+`case "$input" in *'"stop_hook_active":false'*) echo Look again >&2; exit 2;; esac`)},
	})
	r.script("TASK", say("Nothing."), do(use("dir_list", args{"path": "."})), say("Something."))
	contains(t, r.delegate(spawning("explorer", "TASK"))[0], "Something.")
	contains(t, r.sentTo("TASK"), "Welcome", "Do not stop yet. Look again")
	var seen []string
	for _, input := range inputs() {
		equal(t, input.Get("session_id").Str, r.session)
		seen = append(seen, input.Get("hook_event_name").Str+":"+input.Get("agent_type").Str+input.Get("tool_input.subagent_type").Str)
	}
	equal(t, strings.Join(seen, " "), "UserPromptSubmit: PreToolUse:explorer SubagentStart:explorer SubagentStop:explorer PreToolUse:explorer SubagentStop:explorer Stop:")
}

func TestALateMessageToAChildDoesNotReplaceItsSummary(t *testing.T) {
	r := newFamily(t, nil)
	r.script("TASK", held("The summary."), say("You are welcome."))
	r.script(goal, do(spawning("explorer", "TASK")), say("Done."))
	r.send(goal)
	r.untilLive("The summary.")
	child := r.childTitled("TASK")
	r.Must(r.Send(child, "Thanks.", event.DeliverNextStep))
	r.model.Release()
	r.settles(event.StatusDone)
	contains(t, r.sentTo(goal), "The summary.\n\nYou are welcome.")

	first, err := engine.MessageOfStep(r.db, child, 1)
	r.Must(err)
	_, err = r.EditMessage(t.Context(), child, engine.MessageEdit{Message: first, Text: "Other work"})
	r.ExpectError(err, "a sub-agent's session")
}
