package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/store"
	"transom/backend/undo"
)

func (r *rig) info(id string) store.SessionInfo {
	r.t.Helper()
	info, err := r.db.FindSession(id)
	r.Must(err)
	return info
}

// talk has a session take one step.
func (r *rig) talk(id, message, reply string) {
	r.t.Helper()
	r.session = id
	r.model.Add(say(reply))
	r.run(message, event.StatusDone)
	r.Wait(id)
}

func (r *rig) forkAt(origin string, step int) string {
	r.t.Helper()
	id, err := r.ForkAt(r.info(origin), step)
	r.Must(err)
	r.hear(func() { r.taken = len(r.events) })
	return id
}

func TestAForkFromAnyStepHasThePastAsItStoodThen(t *testing.T) {
	r := newRig(t, nil)
	origin := r.session
	r.work("apples", writing("a.txt", "alpha"))
	r.work("bananas", writing("b.txt", "beta"))
	r.goBack(undo.RewindRequest{Step: 3, Conversation: true})
	r.work("cherries", writing("c.txt", "gamma"))
	files := r.picture()

	for step, want := range []string{"apples cherries", "apples", "apples", "apples bananas", "apples bananas", "apples cherries", "apples cherries"} {
		fork := r.forkAt(origin, step)
		shared := step
		if step == 0 {
			shared = 6
		}
		info := r.info(fork)
		equal(t, fmt.Sprint(info.ForkedFrom, info.ForkStep, info.Steps, info.State), fmt.Sprint(origin, shared, shared, store.StateIdle))
		r.talk(fork, "go on", "Fine.")
		var asked []string
		for _, word := range []string{"apples", "bananas", "cherries"} {
			if strings.Contains(string(r.lastRequest().Raw), word) {
				asked = append(asked, word)
			}
		}
		equal(t, strings.Join(asked, " "), want)
		lacks(t, string(r.lastRequest().Raw), "Not run")
		equal(t, r.info(fork).Steps, shared+1)
	}
	equal(t, r.picture(), files)
	_, err := r.ForkAt(r.info(origin), 7)
	r.ExpectError(err, "from 1 to 6")
}

func TestAnEditedMessageRunsFromThereAndCanBeTakenBack(t *testing.T) {
	r := newRig(t, nil)
	r.work("keep this", writing("a.txt", "alpha"))
	r.work("old wording", writing("b.txt", "beta"))
	before := r.picture()
	message, err := engine.MessageOfStep(r.db, r.session, 4)
	r.Must(err)

	_, err = r.EditMessage(t.Context(), r.session, engine.MessageEdit{Message: message + 1, Text: "x"})
	r.ExpectError(err, "no message of yours")
	_, err = r.EditMessage(t.Context(), r.session, engine.MessageEdit{Message: message, Text: " "})
	r.ExpectError(err, "empty")
	equal(t, len(stored[event.Rewound](r)), 0)

	r.model.Add(do(writing("c.txt", "gamma")), say("Redone."))
	plan, err := r.EditMessage(t.Context(), r.session, engine.MessageEdit{Message: message, Text: "new wording", Files: true})
	r.Must(err)
	r.ends(event.StatusDone)
	r.Wait(r.session)
	equal(t, plan.Message, "old wording")
	contains(t, string(r.lastRequest().Raw), "keep this", "new wording")
	lacks(t, string(r.lastRequest().Raw), "old wording")
	lacks(t, r.picture(), "beta")

	r.goBack(undo.RewindRequest{Undoes: plan.EventID})
	equal(t, r.picture(), before)
	r.talk(r.session, "and now", "Fine.")
	contains(t, string(r.lastRequest().Raw), "old wording")
	lacks(t, string(r.lastRequest().Raw), "new wording")
}

func TestSessionsRunAtOnceEachWithItsState(t *testing.T) {
	r := newRig(t, nil)
	r.set("permission.mode", "ask")
	r.model.Respond(func(request scripted.Request) scripted.Reply {
		switch asked := request.Messages[len(request.Messages)-1].Text; {
		case strings.HasPrefix(asked, "think"):
			return scripted.Reply{Text: "Thinking.", Hold: true}
		case strings.HasPrefix(asked, "write"):
			return writeA
		case strings.HasPrefix(asked, "fail"):
			return scripted.Reply{Status: 401, Body: `{"error":{"message":"bad key"}}`}
		}
		return say("Done.")
	})
	start := func(text string) string {
		r.session = store.NewSessionID()
		r.send(text)
		return r.session
	}
	thinking := start("think")
	r.untilLive("Thinking.")
	writing := start("write")
	asked := next[event.PermissionRequested](r)
	r.Wait(start("fail"))
	r.Wait(start("rest"))
	states := func(db *store.Store) (text string) {
		all, err := db.Sessions(r.Root())
		r.Must(err)
		for _, info := range all {
			text += fmt.Sprintf("%s:%s:%t ", info.Title, info.State, info.Elsewhere)
		}
		return text
	}
	equal(t, states(r.db), "rest:idle:false fail:failed:false write:needs_you:false think:running:false ")
	other, err := store.Open(r.db.Home())
	r.Must(err)
	defer other.Close()
	equal(t, states(other), "rest:idle:false fail:failed:false write:needs_you:true think:running:true ")
	r.ExpectError(r.Delete(thinking), "is running")

	r.Must(r.Decide(writing, event.PermissionDecided{CallID: asked.CallID, Allowed: true}))
	r.Wait(writing)
	r.model.Release()
	r.Wait(thinking)
	equal(t, states(other), "think:idle:false write:idle:false rest:idle:false fail:failed:false ")
}

func TestOnlyACheapModelTitlesASessionAndNeverOverTheUser(t *testing.T) {
	r := newRig(t, nil)
	title := scripted.Reply{Text: "\"Cart rounding.\"\n"}
	r.model.Respond(func(request scripted.Request) scripted.Reply {
		if strings.Contains(string(request.Raw), "Write a title") {
			return title
		}
		return say("Done.")
	})
	begin := func() {
		r.session = store.NewSessionID()
		r.run("# totals are off", event.StatusDone)
	}
	settled := func() string {
		r.WaitForTitle(t.Context(), r.session, forever)
		return r.info(r.session).Title
	}
	begin()
	equal(t, settled(), "totals are off")
	equal(t, len(r.model.Requests()), 1)

	r.set(config.CheapModel.Key, scripted.Model)
	begin()
	equal(t, settled(), "Cart rounding")
	r.run("more", event.StatusDone)
	equal(t, settled(), "Cart rounding")
	equal(t, len(r.model.Requests()), 4)

	title = scripted.Reply{Status: 500}
	begin()
	equal(t, settled(), "totals are off")

	// The user names it while the model is at work.
	r.model.Respond(func(request scripted.Request) scripted.Reply {
		if strings.Contains(string(request.Raw), "Write a title") {
			if err := r.Rename(r.session, " My\nown "); err != nil {
				t.Error(err)
			}
		}
		return say("Too late")
	})
	begin()
	equal(t, settled(), "My own")
}
