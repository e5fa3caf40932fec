package engine_test

import (
	"net/http"
	"strings"
	"testing"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm/scripted"
)

var (
	outage = scripted.Reply{Status: http.StatusServiceUnavailable, Body: `{"error":{"message":"overloaded"}}`}
	look   = do(use("dir_list", args{"path": "."}))
)

func (r *rig) modelsAsked() string {
	var names []string
	for _, request := range r.model.Requests() {
		names = append(names, request.Model)
	}
	return strings.Join(names, " ")
}

func TestAChangeOfModelOrEffortAppliesAtTheNextStepOfARun(t *testing.T) {
	first := do(use("file_write", args{"path": "a", "content": "a"}))
	first.Reasoning = "Signed by the first model."
	r := newRig(t, nil, first, say("Done."), say("Again."))
	r.set("permission.mode", "ask")
	r.send("go")
	request := next[event.PermissionRequested](r)
	r.set("llm.model", "other")
	r.Must(r.Decide(r.session, event.PermissionDecided{CallID: request.CallID, Allowed: true}))
	r.ends(event.StatusDone)
	lacks(t, string(r.lastRequest().Raw), "Signed by")

	r.set("llm.reasoningEffort", "high")
	r.run("more", event.StatusDone)
	equal(t, r.modelsAsked(), "scripted other other")
	epochs := stored[event.EpochStarted](r)
	equal(t, epochs[1].Reason+"; "+epochs[2].Reason, "the model changed; the reasoning effort changed")
}

func TestTheFallbackTakesOverForOneRun(t *testing.T) {
	r := newRig(t, nil, outage, outage, outage, look, say("Done."), say("Back."))
	r.set("llm.fallbackModel", "spare")
	r.run("go", event.StatusDone)
	contains(t, stored[event.ModelNoticed](r)[0].Text, "overloaded", "fallback model, spare")
	r.run("again", event.StatusDone)
	equal(t, r.modelsAsked(), "scripted scripted scripted spare spare scripted")
}

func TestAFallbackThatFailsTooEndsTheRunAndABadKeyGetsNone(t *testing.T) {
	r := newRig(t, nil, outage, outage, outage, outage, outage, outage, scripted.Reply{Status: http.StatusUnauthorized, Body: `{}`})
	r.set("llm.fallbackModel", "spare")
	equal(t, r.run("go", event.StatusError).Problem.Code, event.ProblemServer)
	equal(t, r.run("go", event.StatusError).Problem.Code, event.ProblemAuth)
	equal(t, r.modelsAsked(), "scripted scripted scripted spare spare spare scripted")
}

func TestTheCheapModelWritesSummariesAndTheMainOneStandsInForIt(t *testing.T) {
	r := newRig(t, nil, say("One."), say("A cheap summary."), say("Two."), scripted.Reply{Status: http.StatusPaymentRequired, Body: `{}`}, say("A dear summary."))
	r.run("first", event.StatusDone)
	r.Must(r.db.RenameSession(r.session, "Named"))
	r.set("llm.cheapModel", "small")
	r.run("/compact", event.StatusDone)
	r.run("second", event.StatusDone)
	contains(t, string(r.lastRequest().Raw), "A cheap summary.")
	r.run("/compact", event.StatusDone)
	equal(t, r.modelsAsked(), "scripted small scripted small scripted")
	equal(t, stored[event.HistoryArchived](r)[1].Detailed, "A dear summary.")
	equal(t, stored[event.ModelNoticed](r)[0].Kind, event.NoticeCheapModel)
}

func TestARunPausesAtItsSpendingLimitAndTheNextBeginsAnew(t *testing.T) {
	r := newRig(t, nil, look, look, look, say("Done."))
	r.model.SetPrices(event.Prices{Input: 100, CacheRead: 100, Output: 100})
	r.set("agent.spendingLimit", "0.4")
	end := r.run("go", event.StatusLimit)
	equal(t, end.Problem.Code, event.ProblemSpendingLimit)
	equal(t, len(r.model.Requests()), 2)
	equal(t, end.Usage.Cost >= 0.4, true)
	r.Must(r.Continue(r.session))
	r.ends(event.StatusDone)
}

func TestASpendingLimitWithoutPricesIsNotPassedOverInSilence(t *testing.T) {
	r := newRig(t, nil, look, look, say("Done."))
	r.set("agent.spendingLimit", "1")
	r.run("go", event.StatusDone)
	notices := stored[event.ModelNoticed](r)
	equal(t, len(notices), 1)
	equal(t, notices[0].Kind, event.NoticeUnpriced)
}

func TestWhatOneAPIRefusedIsStillSentInAnother(t *testing.T) {
	r := newRig(t, nil, say("In XML."), say("Native."))
	r.model.Refuse(scripted.Refusals{Tools: true})
	r.send("go")
	equal(t, next[event.RunEnded](r).Status, event.StatusDone)
	r.model.Refuse(scripted.Refusals{})
	r.set("llm.api", "responses")
	r.send("again")
	equal(t, next[event.RunEnded](r).Status, event.StatusDone)
	equal(t, len(r.lastRequest().Tools) > 0, true)
}

func TestASummaryLearnsFromARefusal(t *testing.T) {
	r := newRig(t, nil, say("One."), say("A summary."))
	r.run("first", event.StatusDone)
	r.set("llm.temperature", "0.5")
	r.model.Refuse(scripted.Refusals{Parameters: []string{"temperature"}})
	r.send("/compact")
	equal(t, next[event.RunEnded](r).Status, event.StatusDone)
	equal(t, stored[event.HistoryArchived](r)[0].Detailed, "A summary.")
}

func TestATitleLearnsFromARefusal(t *testing.T) {
	r := newRig(t, nil, say("One."), scripted.Reply{Status: http.StatusBadRequest, Body: `{"error":{"message":"Unsupported parameter: 'temperature'"}}`}, say("A title"))
	r.set("llm.temperature", "0.5")
	r.set("llm.cheapModel", "small")
	r.run("first", event.StatusDone)
	r.WaitForTitle(t.Context(), r.session, forever)
	info, err := r.db.FindSession(r.session)
	r.Must(err)
	equal(t, info.Title, "A title")
}

func TestAForkSendsItsOriginsAddressNoOtherKey(t *testing.T) {
	r := newRig(t, nil, say("One."), say("Two."))
	r.set("llm.apiKey", "key-for-elsewhere")
	origin := r.session
	for key, value := range map[string]string{"llm.baseUrl": r.model.URL, "llm.apiKey": "key-of-the-session"} {
		r.Must(r.config.Set(config.Scope{Session: origin}, config.LayerSession, key, value))
	}
	r.run("go", event.StatusDone)
	r.session = r.branchOff()
	r.purge(origin)
	r.run("again", event.StatusDone)
	equal(t, r.lastRequest().Header.Get("Authorization"), "Bearer key-of-the-session")
}
