package engine_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/llm/scripted"
)

// source is a file of about that many bytes, each line of which names it.
func source(name string, size int) string {
	var text strings.Builder
	for line := 0; text.Len() < size; line++ {
		fmt.Fprintf(&text, "value of %s on line %d is as expected\n", name, line)
	}
	return text.String()
}

func sources(count, size int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprint("f", i)] = source(fmt.Sprint("f", i), size)
	}
	return files
}

func read(path string) scripted.Reply { return do(use("file_read", args{"path": path})) }

func asksForSummary(request scripted.Request) bool {
	return strings.HasPrefix(request.Messages[len(request.Messages)-1].Text, "This message is from Transom")
}

// play answers each request for a summary with summary, and the others with the replies in turn.
func (r *rig) play(summary func(scripted.Request) scripted.Reply, replies ...scripted.Reply) {
	r.model.Respond(func(request scripted.Request) (reply scripted.Reply) {
		r.mu.Lock()
		defer r.mu.Unlock()
		switch {
		case asksForSummary(request):
			return summary(request)
		case len(replies) == 0:
			return say("Done.")
		}
		reply, replies = replies[0], replies[1:]
		return reply
	})
}

func summarises(scripted.Request) scripted.Reply {
	return say("Read some files.\nThey are as expected.")
}

func (r *rig) window(tokens int) {
	r.model.SetWindow(tokens)
	r.set("llm.contextWindow", fmt.Sprint(tokens))
}

// sent is the text of all messages in the last request.
func (r *rig) sent() string {
	var text strings.Builder
	for _, message := range r.lastRequest().Messages[1:] {
		text.WriteString(message.Text + "\n")
		for _, call := range message.Calls {
			text.WriteString(call.Arguments + "\n")
		}
	}
	return text.String()
}

func chatter(steps int) (replies []scripted.Reply) {
	for i := range steps {
		replies = append(replies, scripted.Reply{Text: source(fmt.Sprint("thought", i), 1500), Calls: []scripted.Call{use("dir_list", args{"path": "."})}})
	}
	return replies
}

func TestThePrefixIsSmall(t *testing.T) {
	r := newRig(t, nil, say("Hi."))
	r.run("hi", event.StatusDone)
	request := r.lastRequest()
	if size := len(request.Raw) - len(request.Messages[1].Text); size >= 11_000 {
		t.Fatalf("the prefix has %d bytes on the wire", size)
	}
}

func TestAFileReadAgainIsAPointerOnlyWhileItsTextIsThere(t *testing.T) {
	r := newRig(t, sources(1, 3000), read("f0"), read("f0"), say("Seen."), say("Again."))
	r.run("go", event.StatusDone)
	equal(t, strings.Count(r.sent(), "f0 on line 7 "), 1)
	contains(t, r.lastMessage(), "[Unchanged: ")

	first := r.idOf(event.ToolResult{}, 0)
	r.Must(r.EditContext(r.session, event.ContextEdited{Edit: event.EditDrop, Target: first}))
	r.run("and now", event.StatusDone)
	equal(t, strings.Count(r.sent(), "f0 on line 7 "), 1)
	lacks(t, r.sent(), "[Unchanged")
	contains(t, r.sent(), fmt.Sprintf("history_recall id %d]", first))
}

func TestDroppingAReplyTakesItsArgumentsToo(t *testing.T) {
	r := newRig(t, nil, do(use("file_write", args{"path": "a.txt", "content": "a wrong turn taken"})), say("One."), say("Two."))
	r.run("go", event.StatusDone)
	r.send(fmt.Sprint("/drop ", r.idOf(event.AssistantMessage{}, 0)))
	r.run("again", event.StatusDone)
	contains(t, r.sent(), `{"content":"[dropped: `, `"path":"a.txt"}`)
	lacks(t, r.sent(), "a wrong turn")
}

func (r *rig) idOf(payload event.Payload, nth int) int64 {
	events, err := r.db.EventsOfType(r.session, payload.Type())
	r.Must(err)
	return events[nth].ID
}

func TestALargeResultLeavesAPathThatCanBePagedWithoutAsking(t *testing.T) {
	r := newRig(t, nil, do(use("shell", args{"command": "seq 1 30000"})), say("Long."))
	r.run("go", event.StatusDone)
	lacks(t, r.lastMessage(), "\n15000\n")
	path := regexp.MustCompile(`/\S+/results/[^\s;,]+[^\s.;,]`).FindString(r.lastMessage())

	r.set("permission.mode", "read-only")
	r.model.Add(do(use("file_read", args{"path": path, "offset": 15000, "limit": 1})), say("Found."))
	r.run("the middle", event.StatusDone)
	contains(t, r.lastMessage(), "15000\t15000")
}

func TestTheHintFollowsAMilestoneAndTheNotebookUntilTheAgentCompresses(t *testing.T) {
	notebook := do(use("update_notebook", args{"content": "next: task two"}))
	r := newRig(t, sources(2, 3000),
		notebook, read("f0"), do(use("mark_task_end", args{"summary": "task one"})), notebook, read("f1"), notebook,
		do(use("compress_history", args{"detailed": source("summary", 400), "brief": "Did task one.", "keep_files": []string{"f0", ".env", "missing"}})),
		notebook, say("Done."))
	r.Write(".env", "SECRET=1")
	r.run("Always use tabs. Do two tasks.", event.StatusDone)

	var hinted []int
	for step, request := range r.model.Requests() {
		if strings.Contains(request.Messages[len(request.Messages)-1].Text, "A new task has begun") {
			hinted = append(hinted, step+1)
		}
	}
	equal(t, fmt.Sprint(hinted), "[5 7]")
	archive := r.lastRequest().Messages[1].Text
	contains(t, archive, "summary on line 3", `<transom-file path="f0">`, "f0 on line 7 ", `state="current">`+"\nAlways use tabs. Do two tasks.\n</transom-request>\n\n</transom-archive>")
	lacks(t, r.sent(), "SECRET")
	lacks(t, r.sent(), `"summary":"task one"`)
	contains(t, r.sent(), "f1 on line 7 ", "read them if you need them: .env, missing")
	equal(t, strings.Count(r.sent(), "summary on line 3"), 1)
	r.expectRequestsStored()

	overview := inspect.Survey(r.log())
	equal(t, overview.Steps[2].Milestone, "task one")
	equal(t, overview.Compactions[0].Brief, "Did task one.")
	contains(t, overview.Steps[7].Miss.Text, "Step 8 missed the cache: history was compressed at the agent's request (")
}

func TestANewRequestHintsOnlyWhenCompressingWouldPay(t *testing.T) {
	r := newRig(t, sources(1, 45_000), say("One."), read("f0"), say("Two."),
		do(use("compress_history", args{"detailed": "All is as expected.", "brief": "Read it."})), say("Three."))
	r.run("first", event.StatusDone)
	r.run("second", event.StatusDone)
	equal(t, len(stored[event.Nudged](r)), 0)
	r.run("third", event.StatusDone)
	contains(t, stored[event.Nudged](r)[0].Text, "compress_history")

	states := regexp.MustCompile(`state="(\w+)[^>]*>\n(\w+)`).FindAllStringSubmatch(r.sent(), -1)
	equal(t, fmt.Sprint(states[0][1:], states[1][1:], states[2][1:]), "[done first] [done second] [current third]")
}

func TestASnipKeepsWhatMattersAndNamesWhatItTook(t *testing.T) {
	r := newRig(t, sources(30, 8000))
	written, patched := source("written", 2000), source("patched", 600)
	replies := []scripted.Reply{
		do(use("file_write", args{"path": "new", "content": written})),
		do(use("file_patch", args{"path": "new", "search": "value of written on line 3 is", "replace": patched})),
		do(use("shell", args{"command": "echo '" + source("failure", 600) + "'; false"})),
	}
	for i := range 30 {
		replies = append(replies, read(fmt.Sprint("f", i)))
	}
	r.play(summarises, replies...)
	r.run("My words.", event.StatusDone)

	snips := stored[event.HistorySnipped](r)
	equal(t, len(snips) >= 1 && len(snips) <= 2 && snips[0].Cause == event.CauseCost, true)
	equal(t, snips[0].Before-snips[0].After > 15_000, true)
	lacks(t, r.sent(), "f0 on line 7 ")
	lacks(t, r.sent(), "written on line 40 ")
	contains(t, r.sent(), "My words.", "patched on line 7 ", "failure on line 7 is as expected\n", `{"path":"f0"}`, "f20 on line 7 ")

	stubs := regexp.MustCompile(`\[snipped: (Read f0|\d+ bytes)[^]]*history_recall id (\d+)]`).FindAllStringSubmatch(r.sent(), -1)
	r.model.Add(do(use("history_recall", args{"id": stubs[0][2]}), use("history_recall", args{"id": stubs[1][2]})))
	r.run("recall", event.StatusDone)
	contains(t, r.sent(), "written on line 40 ", "f0 on line 7 ")
}

func TestASessionOfShortRequestsIsSnippedToo(t *testing.T) {
	r := newRig(t, sources(16, 20_000))
	for i := range 16 {
		r.model.Add(read(fmt.Sprint("f", i)), say("Read."))
		r.run("next file", event.StatusDone)
	}
	equal(t, stored[event.HistorySnipped](r)[0].Cause, event.CauseCost)
}

func TestAnUndoneSnipStaysUndone(t *testing.T) {
	r := newRig(t, sources(25, 8000))
	var replies []scripted.Reply
	for i := range 25 {
		replies = append(replies, read(fmt.Sprint("f", i)))
	}
	r.play(summarises, replies...)
	r.run("go", event.StatusDone)
	r.send(fmt.Sprint("/uncompact ", r.idOf(event.HistorySnipped{}, 0)))
	for range 5 {
		r.run("more", event.StatusDone)
	}
	contains(t, r.sent(), "f0 on line 7 ")
}

func TestWithSavingsOffNothingShrinksWhileItFits(t *testing.T) {
	r := newRig(t, sources(1, 8000))
	r.set("context.savings", "off")
	replies := make([]scripted.Reply, 25)
	for i := range replies {
		replies[i] = read("f0")
	}
	r.play(summarises, replies...)
	r.run("go", event.StatusDone)
	equal(t, strings.Count(r.sent(), "f0 on line 7 "), 25)
}

func TestACollapseKeepsAnEarlyRuleAndWhatIsPinned(t *testing.T) {
	r := newRig(t, sources(1, 1000), read("f0"), do(use("report_to_user", args{"message": "Which?"})), say("Noted."))
	r.window(16_000)
	r.send("Never touch the vendor folder.")
	r.Must(r.Answer(r.session, next[event.QuestionAsked](r).CallID, "Use the 蓝色 one."))
	r.ends(event.StatusDone)
	r.send(fmt.Sprint("/pin ", r.idOf(event.ToolResult{}, 0)))
	r.play(summarises, chatter(80)...)

	r.run("Now the long job.", event.StatusDone)

	equal(t, len(stored[event.HistoryArchived](r)) >= 2, true)
	archive := r.lastRequest().Messages[1].Text
	contains(t, archive, "They are as expected.", "f0 on line 7 ", "Use the 蓝色 one.",
		`state="done; its rules still hold">`+"\nNever touch the vendor folder.\n", `state="current">`+"\nNow the long job.\n</transom-request>\n\n</transom-archive>")
	r.expectRequestsStored()
	for i, request := range r.model.Requests() {
		if asksForSummary(request) {
			equal(t, request.CachedTokens > request.PromptTokens/2, true)
			inspection, err := inspect.At(r.log(), i+1)
			r.Must(err)
			history := inspection.Zones[1].Blocks
			equal(t, history[len(history)-1].Text, request.Messages[len(request.Messages)-1].Text)
		}
	}
}

func TestASummaryThatFailsLeavesHistoryAloneAndNeverLoops(t *testing.T) {
	for name, failure := range map[string]scripted.Reply{
		"empty":     say(" "),
		"a call":    read("f0"),
		"refused":   {Status: 400, Body: `{"error":{"message":"no"}}`},
		"too large": {Status: 400, Body: `{"error":{"message":"prompt is too long"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, nil)
			r.play(nil, chatter(8)...)
			r.run("go", event.StatusDone)
			r.play(func(scripted.Request) scripted.Reply { return failure })

			equal(t, r.run("/compact", event.StatusError).Problem.Code, event.ProblemSummary)

			requests := r.model.Requests()[9:]
			equal(t, len(requests), 3)
			equal(t, len(requests[0].Raw) > len(requests[1].Raw) && len(requests[1].Raw) > len(requests[2].Raw), true)
			r.run("still there?", event.StatusDone)
			contains(t, r.sent(), "thought0 on line 7 ")
			equal(t, len(stored[event.EpochStarted](r)), 1)
		})
	}
}

func TestCompactTakesAFocusAndCanBeEditedAndUndone(t *testing.T) {
	r := newRig(t, sources(1, 3000), read("f0"))
	r.ExpectError(r.Send(r.session, "/compact", event.DeliverNextStep), "no history")
	r.play(summarises)
	r.run("go", event.StatusDone)

	r.run("/COMPACT the file's lines", event.StatusDone)
	contains(t, r.lastMessage(), "focus on: the file's lines")
	r.send("/summary In my own words.")
	r.run("next", event.StatusDone)
	equal(t, len(r.lastRequest().Messages), 2)
	contains(t, r.sent(), "In my own words.", "</transom-archive>\n\nnext")
	lacks(t, r.sent(), "f0 on line 7 ")

	undo := event.ContextEdited{Edit: event.EditUndo, Target: r.idOf(event.HistoryArchived{}, 0)}
	r.Must(r.EditContext(r.session, undo))
	r.ExpectError(r.EditContext(r.session, undo), "no compaction in force")
	r.run("back", event.StatusDone)
	contains(t, r.sent(), "f0 on line 7 ", "next")
	lacks(t, r.sent(), "transom-archive")
}

func TestATooLongErrorTeachesTheWindowAndTheRequestIsSentAgain(t *testing.T) {
	r := newRig(t, sources(20, 8000))
	r.model.SetWindow(16_000)
	r.model.SetListedWindow(0)
	var replies []scripted.Reply
	for i := range 20 {
		replies = append(replies, read(fmt.Sprint("f", i)))
	}
	r.play(summarises, replies...)
	r.send("go")

	equal(t, next[event.RunEnded](r).Status, event.StatusDone)

	refused := 0
	for _, request := range r.model.Requests() {
		if request.Refusal != "" {
			refused++
		}
	}
	equal(t, refused, 1)
	limits := inspect.Survey(r.log()).Limits
	equal(t, fmt.Sprint(limits.Window, " ", limits.Source), "16000 learned")
	r.expectRequestsStored()
}

func TestWhatIsLargerThanTheWindowStillGoesThrough(t *testing.T) {
	var reads []scripted.Call
	for i := range 30 {
		reads = append(reads, use("file_read", args{"path": fmt.Sprint("f", i)}))
	}
	for name, test := range map[string]struct {
		message string
		reply   scripted.Reply
	}{
		"a message":    {"Start here. " + strings.Repeat("长文本 ", 30_000) + " End here.", say("Done.")},
		"a write":      {"Start here. End here.", do(use("file_write", args{"path": "big", "content": source("big", 200_000)}))},
		"a patch":      {"Start here. End here.", do(use("file_patch", args{"path": "f0", "search": "line 3 is", "replace": source("big", 200_000)}))},
		"many results": {"Start here. End here.", do(reads...)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, sources(30, 8000))
			r.window(16_000)
			r.play(summarises, test.reply)
			r.run(test.message, event.StatusDone)
			contains(t, r.sent(), "Start here.", "End here.", "history_recall id")
		})
	}
}

func TestAMoveToASmallerModelCompactsInStages(t *testing.T) {
	r := newRig(t, nil)
	r.play(summarises, chatter(100)...)
	r.run("Keep this rule.", event.StatusDone)
	r.window(16_000)
	r.set("llm.model", "small")
	r.run("go on", event.StatusDone)
	contains(t, r.sent(), "Keep this rule.", "go on")
	equal(t, len(stored[event.HistoryArchived](r)) > 1, true)
}
