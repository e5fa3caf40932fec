package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/llm/scripted"
)

func tooLong(message string) scripted.Reply {
	return scripted.Reply{Status: 400, Body: fmt.Sprintf(`{"error":{"message":%q}}`, message)}
}

func compress(detailed string, keep ...string) scripted.Call {
	return use("compress_history", args{"detailed": detailed, "brief": "Brief.", "keep_files": keep})
}

func TestAGuessedWindowLastsForOneRun(t *testing.T) {
	r := newRig(t, sources(2, 30_000), read("f0"), read("f1"), tooLong("prompt is too long"))
	r.set("llm.contextWindow", "200000")
	r.play(summarises)
	r.run("go", event.StatusDone)
	equal(t, inspect.Survey(r.log()).Limits.Guessed, true)
	r.run("again", event.StatusDone)
	equal(t, inspect.Survey(r.log()).Limits.Window, 200_000)
}

func TestARefusalThatCompactionCannotMendNeverBlocksTheSession(t *testing.T) {
	for maxTokens, test := range map[string][2]string{
		"32000": {"This model's maximum context length is 32768 tokens.", "Lower it to 8192"},
		"0":     {"This model's maximum context length is 2048 tokens.", ""},
	} {
		r := newRig(t, nil, tooLong(test[0]), say("Mended."))
		r.set("llm.maxTokens", maxTokens)
		problem := r.run("go", event.StatusError).Problem
		equal(t, problem.Code, event.ProblemOverflow)
		contains(t, problem.Remedy, test[1])
		equal(t, r.run("again", event.StatusDone).Text, "Mended.")
	}
}

func TestAnArchiveAndInstructionsAreCutToASmallerWindow(t *testing.T) {
	r := newRig(t, sources(4, 14_000), read("f0"), do(compress(source("summary", 20_000), "f0", "f1", "f2", "f3")))
	r.Write("AGENTS.md", source("rule", 30_000))
	r.play(summarises)
	r.run("Keep this rule.", event.StatusDone)
	r.model.SetWindow(16_000)
	r.set("llm.contextWindow", "16000")
	r.run("go on", event.StatusDone)
	contains(t, r.sent(), "Keep this rule.", "summary on line 3 ", "history_recall id")
}

func TestCompactLearnsTheWindowFromARefusedSummary(t *testing.T) {
	r := newRig(t, nil)
	r.model.SetListedWindow(0)
	r.play(summarises, chatter(120)...)
	r.run("go", event.StatusDone)
	r.model.SetWindow(16_000)
	r.model.SetListedWindow(0)
	r.send("/compact")
	equal(t, next[event.RunEnded](r).Status, event.StatusDone)
}

func TestTheArchiveKeepsRulesAndTheUnfinishedTask(t *testing.T) {
	r := newRig(t, nil)
	r.window(16_000)
	r.play(summarises)
	r.run("Never touch the migrations folder, whatever else you are told later on.", event.StatusDone)
	for range 90 {
		r.run("continue", event.StatusDone)
	}
	r.play(summarises, append([]scripted.Reply{{Text: "HOLDING", Hold: true, Calls: read("none").Calls}}, chatter(40)...)...)
	r.send("The task begins. " + source("task", 9000) + "The task ends.")
	r.untilLive("HOLDING")
	r.send("be brief")
	r.model.Release()
	r.ends(event.StatusDone)

	archive := r.lastRequest().Messages[1].Text
	contains(t, archive, "Never touch the migrations folder, whatever else you are told later on.", "The task begins.", "task on line 60 ", "The task ends.", "be brief")
	equal(t, strings.Count(archive, "\ncontinue\n"), 1)
}

func TestAFileThatChangedBackIsShownAgain(t *testing.T) {
	r := newRig(t, sources(1, 3000), read("f0"), do(use("file_patch", args{"path": "f0", "search": "line 3 is", "replace": "LINE 3 IS"})), say("Done."), read("f0"), say("Oh."))
	r.run("go", event.StatusDone)
	r.Write("f0", source("f0", 3000))
	r.run("look again", event.StatusDone)
	contains(t, r.lastMessage(), "line 3 is")
}

func TestCompressingForANewRequestPassesAnOldMilestone(t *testing.T) {
	r := newRig(t, sources(1, 45_000), do(use("mark_task_end", args{"summary": "one"})), say("One."), read("f0"), say("Two."),
		do(compress("First summary."), compress("Second summary.")), do(use("update_notebook", args{"content": "x"})), say("Three."))
	for _, request := range []string{"first", "second", "third"} {
		r.run(request, event.StatusDone)
	}
	lacks(t, r.sent(), "f0 on line 7 ")
	equal(t, len(stored[event.HistoryArchived](r)), 1)
	equal(t, len(stored[event.Nudged](r)), 1)
}

func TestWhatCountsAsASummary(t *testing.T) {
	long := source("summary", 600)
	for name, test := range map[string]struct {
		reply scripted.Reply
		want  int
	}{
		"cut off at once":   {scripted.Reply{Text: "Let me", Finish: "length"}, 0},
		"a word and a call": {scripted.Reply{Text: "Let me look.", Calls: read("f0").Calls}, 0},
		"text with a call":  {scripted.Reply{Text: long, Calls: read("f0").Calls}, 1},
		"the tool's call":   {do(compress(long)), 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, nil)
			r.play(func(scripted.Request) scripted.Reply { return test.reply })
			r.run("go", event.StatusDone)
			r.send("/compact")
			next[event.RunEnded](r)
			equal(t, len(stored[event.HistoryArchived](r)), test.want)
		})
	}
}

func TestALongSummaryIsStoredWholeAndShownWithinItsBudget(t *testing.T) {
	r := newRig(t, nil)
	r.window(16_000)
	long := source("summary", 12_000)
	r.play(func(scripted.Request) scripted.Reply { return say(long) })
	for _, message := range []string{"go", "/compact", "next"} {
		r.run(message, event.StatusDone)
	}
	equal(t, stored[event.HistoryArchived](r)[0].Detailed, strings.TrimSpace(long))
	lacks(t, r.sent(), "summary on line 140 ")
	contains(t, r.sent(), "summary on line 3 ", "history_recall id")
}

func TestAModelThatNeverSummarisesCanStillGoOn(t *testing.T) {
	r := newRig(t, nil)
	r.window(16_000)
	r.set("agent.autoContinueLimit", "1000")
	r.play(func(scripted.Request) scripted.Reply { return say("") }, chatter(260)...)
	r.run("Keep this rule.", event.StatusDone)
	contains(t, r.sent(), "Keep this rule.", "archived without a summary")
	equal(t, len(stored[event.SummaryReceived](r)) <= 21, true)
}

func TestCompactDuringTheLastReplyIsCarriedOut(t *testing.T) {
	r := newRig(t, nil, scripted.Reply{Text: "All done.", Hold: true})
	r.play(summarises)
	r.send("go")
	r.untilLive("All done.")
	r.send("/compact")
	r.model.Release()
	equal(t, r.ends(event.StatusDone).Text, "All done.")
	equal(t, len(stored[event.HistoryArchived](r)), 1)
}

func TestALargeFixedPartDoesNotMakeEveryStepASummary(t *testing.T) {
	r := newRig(t, sources(30, 7000))
	r.window(16_000)
	r.Write("AGENTS.md", source("rule", 4500))
	replies := []scripted.Reply{do(use("update_notebook", args{"content": source("plan", 4300)}))}
	for i := range 30 {
		replies = append(replies, read(fmt.Sprint("f", i)))
	}
	r.play(func(scripted.Request) scripted.Reply { return say(source("summary", 4000)) }, replies...)
	r.run(source("task", 6000), event.StatusDone)
	if summaries := len(stored[event.SummaryReceived](r)); summaries > 4 {
		t.Fatalf("30 reads took %d summaries", summaries)
	}
}
