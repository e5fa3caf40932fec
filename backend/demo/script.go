package demo

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/llm/scripted"
)

const (
	moneyFile = "src/money.awk"
	buggyLine = "return int(dollars * 100)"
	fixedLine = "return int(dollars * 100 + 0.5)"

	replayHint  = "To play the script again, send:\n\n> " + prompt
	connectHint = "To work on your own code, choose **Agent → Connect a Model** (a provider's key, or a local Ollama, LM Studio or llama.cpp), then **File → Open Folder**."
)

type args = map[string]any

// respond keeps no state, so that a retry, a resumed session and a second session all work.
func respond(messages []scripted.Message) scripted.Reply {
	// Each scene gets the results of the one before.
	scenes := []func(results []string) scripted.Reply{reproduce, takeNotes, fix, verify, summarize}
	p := readProgress(messages)
	switch {
	case !p.asked || len(p.rounds) > len(scenes):
		return scripted.Say("I am a script, not a model, so I can't understand your message. " + connectHint + "\n\n" + replayHint)
	case len(p.rounds) == 0:
		return explore()
	}
	results := p.rounds[len(p.rounds)-1]
	if slices.ContainsFunc(results, denied) {
		return stop("That call was denied, so it did not run. ")
	}
	if i := slices.IndexFunc(results, failed); i >= 0 {
		return stop("That call failed:" + quote(results[i]))
	}
	return scenes[len(p.rounds)-1](results)
}

func act(text string, calls ...scripted.Call) scripted.Reply {
	return scripted.Reply{Text: text, Calls: calls}
}

func stop(reason string) scripted.Reply {
	return scripted.Say(reason + "A real model would look for another way, but I am a script and stop here. " + replayHint)
}

func runTests() scripted.Call { return scripted.Use("shell", args{"command": "sh test.sh"}) }

func explore() scripted.Reply {
	return act("**This is a scripted demo.** No model is running: my words are fixed, but the tools are real and work on this scratch project.\n\n"+
		"Some receipts are a few cents short. I'll start with how the shop handles money.",
		scripted.Use("file_read", args{"path": moneyFile}),
		scripted.Use("file_read", args{"path": "test.sh"}),
		scripted.Use("search", args{"pattern": "to_cents"}))
}

func reproduce(results []string) scripted.Reply {
	if !strings.Contains(results[0], buggyLine) {
		return scripted.Say("The line that I am scripted to fix is no longer in `" + moneyFile + "`, so I have nothing to do. " + connectHint)
	}
	return act("`to_cents` cuts off the fraction instead of rounding it, which looks suspicious. I'll run the tests before I change anything.", runTests())
}

func takeNotes(results []string) scripted.Reply {
	tests, ran := readTally(results[0])
	if !ran || tests.failed == 0 {
		return stop("I expected to see failing tests, and got:" + quote(results[0]))
	}
	notes := fmt.Sprintf("# Short receipts\n\n- `sh test.sh`: %d of %d fail before any change.\n"+
		"- Likely cause: `to_cents` in `%s` truncates.\n- Plan: round to the nearest cent, then run the tests again.",
		tests.failed, tests.passed+tests.failed, moneyFile)
	return act("The tests show it:"+quote(tests.failures)+
		"In floating point, `19.99 * 100` is `1998.999…`, and `int` drops the rest. I'll note that in my notebook, which stays in view at every step.",
		scripted.Use("update_notebook", args{"content": notes}))
}

func fix([]string) scripted.Reply {
	return act("Now the fix: round to the nearest cent.", scripted.Use("file_patch", args{
		"path":    moneyFile,
		"search":  "    " + buggyLine,
		"replace": "    # Round, since 19.99 * 100 is 1998.999... in floating point.\n    " + fixedLine,
	}))
}

func verify([]string) scripted.Reply {
	return act("The edit is in. I'll run the tests again.", runTests())
}

func summarize(results []string) scripted.Reply {
	tests, ran := readTally(results[0])
	if !ran || tests.failed > 0 {
		return stop("I made the edit, but the tests do not pass:" + quote(results[0]))
	}
	return scripted.Say(fmt.Sprintf("## Receipts add up again\n\n"+
		"- **Cause:** `to_cents` truncated, so a price such as $19.99 became 1998 cents.\n"+
		"- **Fix:** it now rounds, in `%s`.\n"+
		"- **Check:** all %d tests pass with `sh test.sh`.\n\n"+
		"```diff\n-    %s\n+    %s\n```\n\n"+
		"That is the end of the script. **Agent Context** shows what a model would have seen. %s",
		moneyFile, tests.passed, buggyLine, fixedLine, connectHint))
}
