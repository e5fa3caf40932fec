package service

import (
	"slices"
	"testing"
	"time"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/store"
	"transom/test/testenv"
)

// screen stands in for the native window, which the test in test/window drives.
type screen struct {
	Desktop
	notified []string
}

func (s *screen) Notify(title, body string) { s.notified = append(s.notified, title+" | "+body) }

func newApp(t *testing.T, desktop Desktop) (*App, *testenv.Stage) {
	stage := testenv.New(t, nil)
	db, err := store.Open(stage.Home)
	stage.Must(err)
	t.Cleanup(func() { db.Close() })
	settings, err := config.New(db, config.Options{Getenv: func(name string) string { return map[string]string{"TRANSOM_KEYCHAIN": "off"}[name] }})
	stage.Must(err)
	app := New(db, settings, desktop, func(Push) {})
	t.Cleanup(app.Close)
	app.Launch(stage.Root())
	return app, stage
}

func TestNotificationsCallBackOnlyAUserWhoIsAway(t *testing.T) {
	window := &screen{}
	app, stage := newApp(t, window)
	play := func(length time.Duration, payload event.Payload) {
		app.project.Load().Event(event.Event{Data: event.RunStarted{}})
		app.project.Load().Event(event.Event{Time: time.Time{}.Add(length), Data: payload})
	}
	done := event.RunEnded{Status: event.StatusDone, Text: "All\nfixed."}

	play(time.Hour, done)
	(&Window{app}).SetFocused(false)
	play(time.Second, done)
	play(time.Hour, event.RunEnded{Status: event.StatusCancelled})
	play(time.Hour, done)
	play(0, event.PermissionRequested{Intent: event.Intent{Summary: "Edit a.go"}})
	play(0, event.RunEnded{Status: event.StatusError, Problem: &event.Problem{Cause: "No credit."}})
	stage.Must((&Settings{app}).Set("", config.LayerUser, "ui.notifications", "false"))
	play(time.Hour, done)

	want := []string{
		"Transom is done | In project: All fixed.",
		"Transom needs your permission | In project: Edit a.go",
		"Transom has stopped | In project: No credit.",
	}
	if !slices.Equal(window.notified, want) {
		t.Fatalf("got %q", window.notified)
	}
}

func TestSetUpNeverSendsTheStoredKeyToAnotherAddress(t *testing.T) {
	app, stage := newApp(t, nil)
	settings := &Settings{app}
	other, err := scripted.Start(scripted.Say("Hi."))
	stage.Must(err)
	defer other.Close()
	stage.Model.Add(scripted.Say("Hi."))
	stage.Model.RequireKey("sk-first")
	first, second := config.Connection{BaseURL: stage.Model.URL + "/", Model: "m"}, config.Connection{BaseURL: other.URL, Model: "m"}
	stage.Must(settings.Connect(config.Connection{BaseURL: stage.Model.URL, APIKey: "sk-first", Model: "m"}))

	stage.Must(settings.Test(first))
	stage.Must(settings.Test(second))
	stage.Must(settings.Connect(second))
	other.Add(scripted.Say("Hi."))
	stage.Must(settings.Test(second))

	for _, request := range other.Requests() {
		if key := request.Header.Get("Authorization"); key != "" {
			t.Fatalf("the other server got %q", key)
		}
	}
}

func TestClosingIsHeldWhileFilesAreUnsaved(t *testing.T) {
	app, _ := newApp(t, nil)
	for _, unsaved := range [][]string{{"a.txt"}, {}} {
		(&Project{app}).SetUnsaved(unsaved)
		if app.HoldClose() != (len(unsaved) > 0) {
			t.Fatalf("wrong with %q unsaved", unsaved)
		}
	}
}

func TestOnlyWebAndMailLinksOpen(t *testing.T) {
	app, stage := newApp(t, &screen{})
	for _, address := range []string{"javascript:alert(1)", "file:///etc/hosts", "--help", ""} {
		stage.ExpectError((&Window{app}).OpenLink(address), "not a web or mail address")
	}
}
