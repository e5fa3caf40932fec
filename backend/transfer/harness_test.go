package transfer_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/store"
	"transom/backend/transfer"
	"transom/backend/workspace/workspacetest"
)

type args = map[string]any

var (
	say = scripted.Say
	do  = scripted.Do
	use = scripted.Use
)

// machine is a home and a project with a scripted model, and the session in hand.
type machine struct {
	*engine.Engine
	workspacetest.Project
	t       *testing.T
	db      *store.Store
	model   *scripted.Server
	session string
	ended   chan event.RunEnded
}

func newMachine(t *testing.T, files map[string]string, replies ...scripted.Reply) *machine {
	t.Helper()
	m := &machine{t: t, Project: workspacetest.New(t, files), session: store.NewSessionID(), ended: make(chan event.RunEnded, 16)}
	var err error
	m.model, err = scripted.Start(replies...)
	m.Must(err)
	t.Cleanup(m.model.Close)
	m.db, err = store.Open(t.TempDir())
	m.Must(err)
	t.Cleanup(func() { m.db.Close() })
	settings, err := config.New(m.db, config.Options{
		Getenv: func(name string) string { return map[string]string{"TRANSOM_KEYCHAIN": "off"}[name] },
		Flags:  []string{"llm.baseUrl=" + m.model.URL, "llm.model=" + scripted.Model, "permission.mode=auto"},
	})
	m.Must(err)
	m.Engine = engine.New(engine.Options{Store: m.db, Config: settings, Workspace: m.Workspace, Listener: m, Unattended: true})
	t.Cleanup(m.Close)
	return m
}

func (m *machine) Event(e event.Event) {
	if end, ok := e.Data.(event.RunEnded); ok && e.Session == m.session {
		m.ended <- end
	}
}
func (m *machine) Delta(event.Delta)           {}
func (m *machine) Unsaved(_ string, err error) { m.ended <- event.RunEnded{Text: err.Error()} }

// run returns the last request, and fails if the model refused any.
func (m *machine) run(text string) string {
	m.t.Helper()
	m.Must(m.Send(m.session, text, event.DeliverNextStep))
	if end := <-m.ended; end.Status != event.StatusDone {
		m.t.Fatalf("the run ended so: %+v %v", end, end.Problem)
	}
	requests := m.model.Requests()
	for _, request := range requests {
		equal(m.t, request.Refusal, "")
	}
	return string(requests[len(requests)-1].Raw)
}

// record stores events as they are, after the session's last.
func (m *machine) record(payloads ...event.Payload) []event.Event {
	m.t.Helper()
	var events []event.Event
	var err error
	if past := m.log(); len(past) > 0 {
		events, err = m.db.Append(m.session, past[len(past)-1].ID, payloads...)
	} else {
		events, err = m.db.CreateSession(m.session, m.Root(), "Made up", 0, append([]event.Payload{event.SessionStarted{Dir: m.Root()}}, payloads...)...)
	}
	m.Must(err)
	return events
}

func (m *machine) log() []event.Event {
	events, err := m.db.Events(m.session, 0)
	m.Must(err)
	return events
}

func (m *machine) info() store.SessionInfo {
	info, err := m.db.FindSession(m.session)
	m.Must(err)
	return info
}

func (m *machine) export(format transfer.ExportFormat) (content, leftOut string) {
	m.t.Helper()
	var out bytes.Buffer
	sentences, err := transfer.Export(m.db, m.info(), format, &out)
	m.Must(err)
	return out.String(), strings.Join(sentences, "\n")
}

func (m *machine) try(content string) transfer.ImportOutcome {
	return m.Importer().Read("file", strings.NewReader(content))
}

// take imports a session and goes over to it.
func (m *machine) take(content string) transfer.ImportOutcome {
	m.t.Helper()
	outcome := m.try(content)
	equal(m.t, outcome.Problem, "")
	m.session = outcome.Session
	return outcome
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func all[Payload event.Payload](events []event.Event) (payloads []Payload) {
	for _, e := range events {
		if payload, ok := e.Data.(Payload); ok {
			payloads = append(payloads, payload)
		}
	}
	return payloads
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%.3000s", want, text)
		}
	}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, each := range unwanted {
		if at := strings.Index(text, each); at >= 0 {
			t.Errorf("%q should not be in: %.300s", each, text[max(at-100, 0):])
		}
	}
}

func equal[Value comparable](t *testing.T, got, want Value) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}
