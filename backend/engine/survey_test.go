package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/llm/scripted"
)

func TestASurveyMapsEachAreaAndGoesOnAfterAFailure(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for i := range 40 {
		files[fmt.Sprintf("cart/c%d.go", i)], files[fmt.Sprintf("web/w%d.ts", i)] = "", ""
	}
	component := func(name string, uses ...string) scripted.Call {
		return use("component_write", args{"name": name, "responsibility": "Does " + name, "paths": []string{name}, "dependsOn": append([]string{}, uses...)})
	}
	r := newRig(t, files)
	r.set("permission.mode", "ask")
	r.model.Add(scripted.For(`- "cart/"`, do(component("cart"), use("rule_propose", args{"text": "Keep money in cents.", "rationale": "c1.go, c2.go"})), say("Recorded cart."))...)
	r.model.Add(scripted.For(`- "web/"`, scripted.Reply{Status: 400, Body: `{"error":{"message":"no"}}`}, do(component("web")), say("Recorded web."))...)
	r.model.Add(scripted.For("Join their maps", do(component("web", "cart")), say("A page on a cart."))...)

	r.send("/init --survey mind the money")
	r.settles(event.StatusError)
	contains(t, string(r.model.Requests()[0].Raw), "The user adds: mind the money")

	r.Must(r.Continue(r.session))
	contains(t, r.settles(event.StatusDone).Text, "A page on a cart.", "Components on record: 2. Rules that wait to be accepted: 1.")
	equal(t, len(r.model.Requests()), 7)
	contains(t, string(r.lastRequest().Raw), "Recorded cart.", "Recorded web.")
	components, _ := r.Knowledge().Components()
	equal(t, strings.Join(components[1].DependsOn, ","), "cart")
	rules, _ := r.Knowledge().Rules()
	equal(t, rules[0].Status, knowledge.RuleProposed)
}

func TestASurveyThatCannotWorkIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	refusal := func(text string) string { return fmt.Sprint(r.Send(r.session, text, event.DeliverNextStep)) }
	contains(t, refusal("/init --survey"), "no files")
	contains(t, refusal("/init --surve"), "no option --surve")
	r.set("permission.mode", "read-only")
	contains(t, refusal("/init --survey"), "read-only")
	entries, err := r.List(".")
	r.Must(err)
	equal(t, len(entries), 0)
}
