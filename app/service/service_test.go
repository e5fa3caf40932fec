package service

import (
	"testing"

	"transom/backend/config"
	"transom/backend/llm/scripted"
	"transom/backend/store"
	"transom/test/testenv"
)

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

func TestOnlyWebAndMailLinksOpen(t *testing.T) {
	app, stage := newApp(t, &screen{})
	for _, address := range []string{"javascript:alert(1)", "file:///etc/hosts", "--help", ""} {
		stage.ExpectError((&Window{app}).OpenLink(address), "not a web or mail address")
	}
}
