package service

import (
	"testing"
	"time"

	"transom/app/notifier"
	"transom/backend/event"
)

// clickingScreen clicks on each notification.
type clickingScreen struct{ screen }

func (s *clickingScreen) Notify(note notifier.Note) {
	s.screen.Notify(note)
	note.Clicked()
}

func TestAChildsQuestionLeadsToItsRootAndItsEndCallsNobody(t *testing.T) {
	window := &clickingScreen{}
	app, stage := newApp(t, window)
	(&Window{app}).SetFocused(false)
	for id, opening := range map[string][]event.Payload{"root": nil, "child": {event.AgentAssigned{Parent: "root", Root: "root", Depth: 1}}} {
		_, err := app.store.CreateSession(id, stage.Root(), "", 0, append([]event.Payload{event.SessionStarted{Dir: stage.Root()}}, opening...)...)
		stage.Must(err)
	}
	for i, payload := range []event.Payload{event.RunStarted{}, event.QuestionAsked{Message: "Which?"}, event.RunEnded{Status: event.StatusDone}} {
		app.project.Load().Event(event.Event{Session: "child", Time: time.Time{}.Add(time.Duration(i) * time.Hour), Data: payload})
	}
	window.expect(t, "Transom has a question | In project: Which?", "raise")
	if shown := *app.requested.Load(); shown != "root" {
		t.Errorf("the click led to %q", shown)
	}
}
