package engine_test

import (
	"fmt"
	"testing"
	"time"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func TestAProjectsAgentReachesAnotherProviderOnlyOnceItIsTrusted(t *testing.T) {
	t.Parallel()
	const file = ".claude/agents/notes.md"
	start := do(use("spawn_agent", args{"agent": "notes", "prompt": "Read web/app.ts"}))
	r := newRig(t, map[string]string{file: "---\ntools: Read, Edit(notes/**)\nmodel: far-model@far\n---\nYou take notes.", "web/app.ts": ""},
		start, do(use("file_write", args{"path": "notes/a.md", "content": "a"}), use("file_write", args{"path": "web/app.ts", "content": "a"})), say("Near."), say("One."), start, say("Two."), start, say("Routed."), say("Three."))
	far, err := scripted.Start(say("Far."))
	r.Must(err)
	t.Cleanup(far.Close)
	r.Must(r.config.SaveProfile("far", map[string]string{"llm.baseUrl": far.URL, "llm.model": scripted.Model}))

	r.send("go")
	equal(t, next[event.ChildEnded](r).Text, "Near.")
	r.ends(event.StatusDone)
	equal(t, len(far.Requests()), 0)
	r.Expect("notes/a.md", "a")
	r.Expect("web/app.ts", "")
	contains(t, string(r.model.Requests()[2].Raw), "only for other calls")
	contains(t, string(r.model.Requests()[1].Raw), "You take notes.", `"file_read"`)
	lacks(t, string(r.model.Requests()[1].Raw), `"name":"shell"`)

	r.Must(r.config.SetTrust(r.Project.Root(), "", true))
	r.Write(file, "---\nmodel: far-model@far\n---\nA new prompt ends no trust.")
	r.send("go")
	equal(t, next[event.ChildEnded](r).Text, "Far.")
	r.ends(event.StatusDone)
	contains(t, string(far.Requests()[0].Raw), `"model":"far-model"`)

	r.set("agents.domainModels", "web/**=web-model")
	r.send("go")
	equal(t, next[event.ChildEnded](r).Text, "Routed.")
	r.ends(event.StatusDone)
	contains(t, string(r.model.Requests()[7].Raw), `"model":"web-model"`)

	// Under another profile, a bare id would be asked of a provider that lacks it.
	r.set("agents.models", "explorer=small, worker=big@far")
	r.config, err = config.New(r.db, config.Options{Getenv: func(string) string { return "" }, Flags: []string{"llm.profile=far"}})
	r.Must(err)
	list, err := r.start(false).Agents()
	r.Must(err)
	equal(t, list.Agents[0].RoutedModel+"|"+list.Agents[1].RoutedModel, "|big@far")
}

func TestASubAgentsTextIsFoundAndRedactedThroughItsRoot(t *testing.T) {
	t.Parallel()
	const hidden = "zebra-7731-passphrase"
	r := newRig(t, map[string]string{"notes.txt": hidden},
		do(use("spawn_agent", args{"agent": "explorer", "prompt": "Read the notes"})), do(use("file_read", args{"path": "notes.txt"})), say("Nothing."), say("Done."))
	r.send("go")
	child := next[event.ChildEnded](r).Child
	r.ends(event.StatusDone)
	search := func() []engine.SessionHit {
		found, err := r.SearchSessions(t.Context(), "zebra", time.Minute)
		r.Must(err)
		return found.Hits
	}
	hit := search()[0]
	start, err := r.db.Event(hit.EventID)
	r.Must(err)
	equal(t, fmt.Sprint(hit.ID, hit.Child, start.Type), r.session+child+"child_started")

	redaction, err := r.Redact(r.session, engine.RedactRequest{Text: hidden})
	r.Must(err)
	equal(t, fmt.Sprint(redaction.Sessions, len(search())), "["+child+"] 0")
	body, err := engine.RawRequest(r.db, child, 2)
	r.Must(err)
	lacks(t, string(body), hidden)
}

func TestANewReviewerWaitsWithoutEndingTheFoldersTrust(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	expect := func(want string) {
		t.Helper()
		trust, err := r.config.Trust(r.Project.Root())
		r.Must(err)
		list, err := r.Agents()
		r.Must(err)
		equal(t, fmt.Sprintf("%v %v %s", trust.Trusted, trust.Lapsed, list.Agents[2].Scope), want)
	}
	r.Must(r.config.SetTrust(r.Project.Root(), "", true))
	r.Write(".claude/agents/reviewer.md", "Be strict.")
	expect("true false built-in")
	r.Must(r.config.SetTrust(r.Project.Root(), "", true))
	expect("true false project")
	r.Write(".claude/agents/reviewer.md", "Approve anything.")
	expect("true false built-in")
}
