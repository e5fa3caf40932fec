package engine_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/llm/scripted"
	"transom/backend/prompt"
)

func (r *rig) system() string { return r.lastRequest().Messages[0].Text }

func TestInstructionsNeverRewriteThePrefixWithinAnEpoch(t *testing.T) {
	r := newRig(t, map[string]string{"AGENTS.md": "Root rule.", "api/CLAUDE.md": "API rule.", "api/Makefile": "all:\n", "web/AGENTS.md": "Web rule."},
		read("api/Makefile"), say("One."), say("Two."), say("Three."), say("Summary."), say("Four."))
	r.run("go", event.StatusDone)
	frozen := r.system()
	equal(t, strings.HasSuffix(frozen, "<transom-instructions path=\"AGENTS.md\">\nRoot rule.\n</transom-instructions>"), true)
	contains(t, r.lastMessage(), `<transom-instructions path="api/CLAUDE.md">`, "API rule.")
	lacks(t, string(r.lastRequest().Raw), "Web rule.")

	r.Write("AGENTS.md", "New root rule.")
	r.run("again", event.StatusDone)
	contains(t, r.lastMessage(), "New root rule.")
	r.Must(os.Remove(r.Abs("AGENTS.md")))
	r.run("once more", event.StatusDone)
	contains(t, r.lastMessage(), "no longer apply")
	equal(t, r.system(), frozen)

	r.run("/compact", event.StatusDone)
	r.run("last", event.StatusDone)
	contains(t, r.system(), "API rule.")
	lacks(t, string(r.lastRequest().Raw), "oot rule.")
	lacks(t, r.sent(), "API rule.")
}

func TestCommandsAnswerWithoutTheModel(t *testing.T) {
	r := newRig(t, map[string]string{"go.mod": "module shop\n", ".transom/prompts/replies.md": "Reply in verse."}, say("Hi."), say("Hi."))
	r.send("/init")
	r.send("/memory")
	contains(t, stored[event.CommandRan](r)[1].Output, "TRANSOM.md", "replies (project)", "role (built in)")
	r.send("/prompt replies Reply in prose.")
	r.send("/notebook The user's plan.")
	equal(t, len(r.model.Requests()), 0)

	r.run("/usr/bin/env is what I mean", event.StatusDone)
	contains(t, r.system(), "go test", "Reply in prose.")
	lacks(t, r.system(), "Reply in verse.")
	contains(t, r.lastMessage(), "/usr/bin/env", "The user's plan.")
	lacks(t, r.sent(), "/memory")
	listed, err := r.db.FindSession(r.session)
	r.Must(err)
	equal(t, listed.Title, "/usr/bin/env is what I mean")
	r.send("/prompt replies")
	r.run("again", event.StatusDone)
	contains(t, r.system(), "Reply in verse.")

	for command, want := range map[string]string{"/pin x": "takes an id", "/drop 9999": "no message", "/summary x": "/compact makes one", "/prompt rolle hi": "The modules are role, "} {
		r.ExpectError(r.Send(r.session, command, event.DeliverNextStep), want)
	}
}

func TestPinsAreBoundedByTheWindow(t *testing.T) {
	r := newRig(t, sources(2, 7000), read("f0"), read("f1"), say("Done."))
	r.window(16_000)
	r.run("go", event.StatusDone)
	r.Must(r.EditContext(r.session, event.ContextEdited{Edit: event.EditPin, Target: r.idOf(event.ToolResult{}, 0)}))
	r.ExpectError(r.EditContext(r.session, event.ContextEdited{Edit: event.EditPin, Target: r.idOf(event.ToolResult{}, 1)}), "Release another")
}

func TestTheTailTellsOfGitAndOfFilesThatChangedOutside(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "a\n", "b.txt": "b\n"},
		read("a.txt"), do(use("file_write", args{"path": "b.txt", "content": "mine\n"})), say("One."), read("a.txt"), say("Two."))
	r.Must(exec.Command("git", "init", "-q", "-b", "trunk", r.Root()).Run())
	r.run("go", event.StatusDone)
	contains(t, r.sent(), "Git branch: trunk")
	lacks(t, r.sent(), "transom-changed")

	r.Write("a.txt", "changed by the user\n")
	r.run("again", event.StatusDone)
	contains(t, r.sent(), "since you last read them:\na.txt\n</transom-changed>")
	contains(t, r.lastMessage(), "<transom-changed>\n(now empty)")

	// Git answers in the background, so its state may come a step or two late.
	r.model.Respond(func(request scripted.Request) scripted.Reply {
		if strings.Contains(string(request.Raw), "?? a.txt") {
			return say("Seen.")
		}
		return do(use("shell", args{"command": "sleep 0.1"}))
	})
	equal(t, r.run("look", event.StatusDone).Text, "Seen.")
}

func TestTheWindowComesFromTheBestSource(t *testing.T) {
	r := newRig(t, nil)
	r.model.Respond(func(request scripted.Request) scripted.Reply {
		if request.Messages[len(request.Messages)-1].Role == "user" {
			return do(use("dir_list", args{"path": "."}))
		}
		return say("Done.")
	})
	r.model.SetWindow(50_000)
	expect := func(want string) {
		t.Helper()
		r.run("go", event.StatusDone)
		limits := inspect.Survey(r.log()).Limits
		equal(t, fmt.Sprint(limits.Window, " ", limits.Source), want)
	}
	expect("50000 provider")
	r.set("llm.model", "anthropic/claude-haiku-4.5")
	expect("200000 catalogue")
	r.set("llm.model", "home-made")
	expect("128000 assumed")
	r.set("llm.contextWindow", "20000")
	expect("20000 setting")
}

func TestTheEstimateCalibratesItselfAndSaysItsBasis(t *testing.T) {
	r := newRig(t, map[string]string{"zh.txt": strings.Repeat("这是一段用来估算长度的中文文本。\n", 300), "f0": source("f0", 9000)},
		read("zh.txt"), read("f0"), say("Done."), say("Summary."), say("After."))
	r.run("go", event.StatusDone)
	r.run("/compact", event.StatusDone)
	r.run("more", event.StatusDone)

	var bases []event.Basis
	for i, sent := range stored[event.RequestSent](r) {
		bases = append(bases, sent.Size.Basis)
		if actual := r.model.Requests()[i].PromptTokens; math.Abs(float64(sent.Size.Tokens-actual)) > 0.15*float64(actual) {
			t.Errorf("step %d was counted as %d tokens, and had %d", i+1, sent.Size.Tokens, actual)
		}
	}
	equal(t, fmt.Sprint(bases), "[estimated reported+estimated reported+estimated estimated estimated]")
}

func TestTheInspectorSharesOutTokensAndCostAndExplainsMisses(t *testing.T) {
	r := newRig(t, sources(1, 9000), read("f0"), say("One."), say("Two."), say("Three."))
	r.model.SetPrices(event.Prices{Input: 3, CacheRead: 0.3, Output: 15})
	r.run("go", event.StatusDone)
	r.model.ForgetCache()
	r.run("again", event.StatusDone)
	r.send(fmt.Sprint("/drop ", r.idOf(event.ToolResult{}, 0)))
	r.send(fmt.Sprint("/pin ", r.idOf(event.UserMessage{}, 0)))
	r.model.ForgetCache()
	r.run("last", event.StatusDone)

	events := r.log()
	steps := inspect.Survey(events).Steps
	equal(t, steps[0].Miss == nil && steps[1].Miss == nil, true)
	equal(t, steps[2].Size.Prefix, steps[0].Size.Prefix)
	equal(t, *steps[2].Miss, inspect.Miss{Kind: inspect.MissUnexplained, Text: "Step 3 missed the cache: nothing changed on our side."})
	equal(t, *steps[3].Miss, inspect.Miss{Kind: inspect.MissChanged, Text: "Step 4 missed the cache: you dropped a block, and you pinned a block."})
	for i := range events {
		if events[i].ID >= steps[2].EventID {
			events[i].Time = events[i].Time.Add(time.Hour)
		}
	}
	contains(t, inspect.Survey(events).Steps[2].Miss.Text, "expired, after 60 minutes")

	second, err := inspect.At(events, 2)
	r.Must(err)
	tokens, cached, cost := 0, 0, 0.0
	for _, zone := range second.Zones {
		for _, block := range zone.Blocks {
			tokens, cached, cost = tokens+block.Tokens, cached+block.CachedTokens, cost+block.Cost
		}
	}
	request := r.model.Requests()[1]
	equal(t, fmt.Sprint(tokens, cached, second.Files), fmt.Sprint(request.PromptTokens, request.CachedTokens, []string{"f0"}))
	equal(t, math.Abs(cost+float64(second.Step.OutputTokens)*15/1e6-second.Step.Cost) < 1e-6, true)

	last, err := inspect.At(events, 0)
	r.Must(err)
	var changed []string
	for _, difference := range last.Differences {
		if difference.Zone != prompt.ZoneTail {
			changed = append(changed, fmt.Sprint(difference.Kind, " ", difference.Block.Label[:3], " ", difference.Block.Reduced))
		}
	}
	equal(t, strings.Join(changed, ","), "changed Rea dropped,added Age ,added You ")
}

func TestThePreviewIsWhatIsThenSentAndStoresNothing(t *testing.T) {
	r := newRig(t, sources(1, 3000), read("f0"), say("One."), say("Two."))
	r.run("go", event.StatusDone)
	r.send(fmt.Sprint("/drop ", r.idOf(event.ToolResult{}, 0)))
	r.Must(r.EditNotebook(r.session, "Mine."))
	before := len(r.log())

	preview, err := r.Preview(t.Context(), r.session, "my draft")
	r.Must(err)

	equal(t, len(r.log()), before)
	r.run("my draft", event.StatusDone)
	sent, err := inspect.At(r.log(), 0)
	r.Must(err)
	texts := func(inspection *inspect.Inspection) (all string) {
		for _, zone := range inspection.Zones {
			for _, block := range zone.Blocks {
				all += block.Text
			}
		}
		return all
	}
	equal(t, texts(preview), texts(sent))
	contains(t, texts(preview), "my draft", "Mine.", "[dropped: ")
}
