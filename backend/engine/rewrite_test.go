package engine_test

import (
	"context"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/llm/scripted"
	"transom/backend/secret"
)

func TestARewriteIsRecordedAndKeptFromTheAgent(t *testing.T) {
	const key = "sk-rewrite-2e8a4c6b1d3f5079"
	secret.Learn(key)
	r := newRig(t, nil, say("<replacement>\nb := 2\n</replacement>"), say("Hello."))
	r.set("llm.inputPrice", "3")
	r.set("llm.outputPrice", "15")
	asked := engine.RewriteRequest{Path: "a.go", Line: 2, Before: "key := " + key + "\n", Selection: "a := 1", Instruction: "rename it"}
	var live strings.Builder
	reply, err := r.Rewrite(t.Context(), r.session, asked, func(text string) { live.WriteString(text) })
	r.Must(err)
	contains(t, live.String(), "b := 2")
	equal(t, reply.Aside.Failure+reply.Unrecorded, "")
	equal(t, stored[event.CommandRan](r)[0].Aside.Request, string(r.lastRequest().Raw))
	lacks(t, string(r.lastRequest().Raw), key)
	equal(t, reply.Aside.Cost > 0 && inspect.Survey(r.log()).Cost == reply.Aside.Cost, true)
	r.run("hello", event.StatusDone)
	lacks(t, string(r.lastRequest().Raw), "rename it")

	asked.Selection = key
	_, err = r.Rewrite(t.Context(), r.session, asked, nil)
	r.ExpectError(err, "holds an API key")
	r.set("permission.deny", "read(a.go)")
	_, err = r.Rewrite(t.Context(), r.session, asked, nil)
	r.ExpectError(err, "read(a.go)")
}

func TestARewriteThatDoesNotEndWellSaysSo(t *testing.T) {
	r := newRig(t, nil, scripted.Reply{Text: "half", Finish: "length"}, scripted.Reply{Text: "half", Fault: "reset"}, scripted.Reply{Text: "a long first half", Hold: true})
	asked := engine.RewriteRequest{Path: ".env", Before: "PASSWORD=hunter2\n", Selection: "A=1", Instruction: "sort"}
	for _, want := range []string{"cut off", " ", "Stopped"} {
		ctx, stop := context.WithCancel(t.Context())
		reply, err := r.Rewrite(ctx, r.session, asked, func(string) {
			if want == "Stopped" {
				stop()
			}
		})
		stop()
		r.Must(err)
		contains(t, reply.Aside.Failure, want)
		lacks(t, reply.Aside.Request, "hunter2")
	}
}
