package engine_test

import (
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func putting(path, content string) scripted.Reply {
	return do(use("file_write", args{"path": path, "content": content}))
}

func judging(approved bool, findings ...string) []scripted.Reply {
	return []scripted.Reply{do(use("review_submit", args{"approved": approved, "summary": "Looked at it.", "findings": append([]string{}, findings...)})), say("Judged.")}
}

func newEvaluatedRig(t *testing.T, replies ...[]scripted.Reply) *rig {
	t.Helper()
	t.Parallel()
	r := newRig(t, nil, slices.Concat(replies...)...)
	r.set("evaluator.enabled", "true")
	r.set("sandbox.mode", "off")
	return r
}

func (r *rig) runWhole(text string, want event.Status) event.RunEnded {
	r.t.Helper()
	r.send(text)
	return r.settles(want)
}

// heard is all the messages of a request, counted from 0.
func (r *rig) heard(request int) string {
	var texts []string
	for _, message := range r.model.Requests()[request].Messages {
		texts = append(texts, message.Text)
	}
	return strings.Join(texts, "\n")
}

func (r *rig) judgements() string {
	var all []string
	for _, round := range stored[event.Evaluated](r) {
		all = append(all, string(round.Judgement))
	}
	return strings.Join(all, " ")
}

func TestAFailingCheckAndARejectionEachSendTheAgentBack(t *testing.T) {
	r := newEvaluatedRig(t,
		[]scripted.Reply{putting("tax.txt", "19\n"), say("First try.")}, judging(true),
		[]scripted.Reply{putting("tax.txt", "20\n"), say("Second try.")}, judging(false, "tax.txt lacks the % sign"),
		[]scripted.Reply{putting("tax.txt", "20%\n"), say("The tax is 20%.")}, judging(true),
		[]scripted.Reply{say("It is in tax.txt.")})
	r.set("agent.checks", `["touch report.log; grep 20 tax.txt || { echo wrong rate; exit 1; }"]`)
	equal(t, r.runWhole("Set the tax to twenty per cent.", event.StatusDone).Text, "The tax is 20%.")
	equal(t, r.judgements(), "rejected rejected approved")

	contains(t, r.heard(2), "Set the tax to twenty per cent.", "=== tax.txt (created)", "+19", "FAILED", "wrong rate")
	lacks(t, r.heard(2), "First try.")
	contains(t, r.heard(4), "rejected (round 1 of 3)", "wrong rate")
	lacks(t, r.heard(4), "Looked at it.")
	contains(t, r.heard(8), "- tax.txt lacks the % sign")
	contains(t, r.heard(10), "+20%")
	lacks(t, r.heard(10), "-19")
	lacks(t, r.heard(10), "=== report.log")
	lacks(t, string(r.model.Requests()[0].Raw), "review_submit")

	r.runWhole("Where is it?", event.StatusDone)
	equal(t, len(stored[event.EvaluationStarted](r)), 3)
}

func TestTheLastRejectionIsALimitAndContinuingIsJudgedToo(t *testing.T) {
	r := newEvaluatedRig(t,
		[]scripted.Reply{putting("a.txt", "half\n"), say("Done.")}, judging(false, "The other half is missing"),
		[]scripted.Reply{say("It is complete.")}, judging(true))
	r.set("evaluator.maxRounds", "1")
	end := r.runWhole("Write both halves.", event.StatusLimit)
	equal(t, end.Problem.Code, event.ProblemRejected)
	contains(t, end.Problem.Cause, "The other half is missing.")
	r.Expect("a.txt", "half\n")

	r.Must(r.Continue(r.session))
	r.settles(event.StatusDone)
	contains(t, r.heard(4), "The other half is missing")
	contains(t, r.heard(5), "Write both halves.", "+half")
}

func TestAnEvaluatorWithoutAVerdictApprovesNothingAndLosesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		replies []scripted.Reply
		failure string
	}{
		"silent": {[]scripted.Reply{say("Approved!"), say("Really, approved.")}, "without a verdict"},
		"broken": {[]scripted.Reply{{Status: 400, Body: `{"error":{"message":"no such model"}}`}}, "no such model"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newEvaluatedRig(t, []scripted.Reply{putting("a.txt", "work\n"), say("Done.")}, c.replies)
			equal(t, r.runWhole("Work.", event.StatusDone).Text, "Done.")
			equal(t, r.judgements(), "unjudged")
			contains(t, stored[event.Evaluated](r)[0].Failure, c.failure)
			equal(t, len(r.model.Requests()), 2+len(c.replies))
			r.Expect("a.txt", "work\n")
		})
	}
}

func TestAChildsChangesAreJudgedOnceAndSecretsAreLeftOut(t *testing.T) {
	r := newEvaluatedRig(t, []scripted.Reply{
		do(use("spawn_agent", args{"agent": "worker", "prompt": "Write the files."})),
		putting("b.txt", "by the child\n"), do(use("shell", args{"command": "echo hunter$((1+1)) > vault.txt"})), say("Written."), say("Done."),
	}, judging(true))
	r.set("permission.deny", "file_read(vault.txt)")
	r.runWhole("Have it written.", event.StatusDone)
	equal(t, r.judgements(), "approved")
	contains(t, r.heard(5), "+by the child", "=== vault.txt")
	lacks(t, r.heard(5), "hunter2")
}

func TestStopReachesTheEvaluator(t *testing.T) {
	r := newEvaluatedRig(t, []scripted.Reply{putting("a.txt", "work\n"), say("Done."), {Text: "Let me see", Hold: true}})
	r.send("Work.")
	r.untilLive("Let me see")
	r.Stop(r.session)
	r.settles(event.StatusCancelled)
	equal(t, r.judgements(), "")
	r.Expect("a.txt", "work\n")
}
