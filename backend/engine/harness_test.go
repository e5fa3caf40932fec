package engine_test

import (
	"bytes"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/scripted"
	"transom/backend/store"
	"transom/backend/workspace/workspacetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type args = map[string]any

var (
	say = scripted.Say
	do  = scripted.Do
	use = scripted.Use
)

// rig is an engine on a real project and database, with a scripted model.
type rig struct {
	*engine.Engine
	workspacetest.Project
	t       *testing.T
	db      *store.Store
	config  *config.Config
	model   *scripted.Server
	session string

	mu      sync.Mutex
	changed chan struct{}
	events  []event.Event
	taken   int
	live    strings.Builder
	unsaved error
}

func newRig(t *testing.T, files map[string]string, replies ...scripted.Reply) *rig {
	t.Helper()
	r := &rig{t: t, Project: workspacetest.New(t, files), session: store.NewSessionID(), changed: make(chan struct{}, 1)}
	var err error
	r.model, err = scripted.Start(replies...)
	r.Must(err)
	t.Cleanup(r.model.Close)
	r.db, err = store.Open(t.TempDir())
	r.Must(err)
	t.Cleanup(func() { r.db.Close() })
	r.config, err = config.New(r.db, config.Options{Getenv: func(name string) string {
		return map[string]string{"TRANSOM_BASE_URL": r.model.URL, "TRANSOM_KEYCHAIN": "off"}[name]
	}})
	r.Must(err)
	r.set("llm.model", scripted.Model)
	r.set("permission.mode", "auto")
	r.set("language.enabled", "false")
	r.Engine = r.start(false)
	return r
}

// start makes another engine on the same project and database, as another process would.
func (r *rig) start(unattended bool) *engine.Engine {
	started := engine.New(engine.Options{
		Store: r.db, Config: r.config, Workspace: r.Workspace, Listener: r, Unattended: unattended,
		Backoff: llm.Backoff{Base: time.Millisecond, Max: time.Millisecond, MaxAttempts: 3},
	})
	r.t.Cleanup(started.Close)
	return started
}

func (r *rig) set(key, value string) {
	r.t.Helper()
	r.Must(r.config.Set(config.Scope{}, config.LayerUser, key, value))
}

func (r *rig) hear(record func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	record()
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *rig) Event(e event.Event)         { r.hear(func() { r.events = append(r.events, e) }) }
func (r *rig) Delta(d event.Delta)         { r.hear(func() { r.live.WriteString(d.Text) }) }
func (r *rig) Unsaved(_ string, err error) { r.hear(func() { r.unsaved = err }) }

func (r *rig) until(what string, reached func() bool) {
	r.t.Helper()
	giveUp := time.After(time.Minute)
	for {
		r.mu.Lock()
		done := reached()
		r.mu.Unlock()
		if done {
			return
		}
		select {
		case <-r.changed:
		case <-giveUp:
			r.t.Fatalf("never saw %s", what)
		}
	}
}

func (r *rig) untilLive(text string) {
	r.t.Helper()
	r.until(text, func() bool { return strings.Contains(r.live.String(), text) })
}

// next waits for the next event of a type, and passes over those before it.
func next[Payload event.Payload](r *rig) (payload Payload) {
	r.t.Helper()
	r.until(string(payload.Type()), func() (found bool) {
		for ; r.taken < len(r.events) && !found; r.taken++ {
			payload, found = r.events[r.taken].Data.(Payload)
		}
		return found
	})
	return payload
}

func (r *rig) log() []event.Event {
	r.t.Helper()
	events, err := r.db.Events(r.session, 0)
	r.Must(err)
	return events
}

// stored returns the session's events of a type from the database.
func stored[Payload event.Payload](r *rig) (payloads []Payload) {
	r.t.Helper()
	for _, e := range r.log() {
		if payload, ok := e.Data.(Payload); ok {
			payloads = append(payloads, payload)
		}
	}
	return payloads
}

func (r *rig) send(text string) {
	r.t.Helper()
	r.Must(r.Send(r.session, text, event.DeliverNextStep))
}

// ends waits for the run's end, and checks its status and that the model refused nothing.
func (r *rig) ends(want event.Status) event.RunEnded {
	r.t.Helper()
	end := next[event.RunEnded](r)
	if end.Status != want {
		r.t.Fatalf("the run ended as %s (%v), want %s", end.Status, end.Problem, want)
	}
	for i, request := range r.model.Requests() {
		if request.Refusal != "" {
			r.t.Fatalf("request %d was refused: %s", i+1, request.Refusal)
		}
	}
	return end
}

func (r *rig) run(text string, want event.Status) event.RunEnded {
	r.t.Helper()
	r.send(text)
	return r.ends(want)
}

func (r *rig) lastRequest() scripted.Request {
	requests := r.model.Requests()
	return requests[len(requests)-1]
}

// lastMessage is the text of the newest message that the model was sent.
func (r *rig) lastMessage() string {
	messages := r.lastRequest().Messages
	return messages[len(messages)-1].Text
}

func (r *rig) expectRequestsStored() {
	r.t.Helper()
	for i, request := range r.model.Requests() {
		body, err := engine.RawRequest(r.db, r.session, i+1)
		r.Must(err)
		if !bytes.Equal(body, request.Raw) {
			r.t.Fatalf("step %d is stored as\n%s\nbut was sent as\n%s", i+1, body, request.Raw)
		}
	}
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is missing from:\n%s", want, text)
		}
	}
}

func lacks(t *testing.T, text, unwanted string) {
	t.Helper()
	if strings.Contains(text, unwanted) {
		t.Fatalf("%q should not be in:\n%s", unwanted, text)
	}
}

func equal[Value comparable](t *testing.T, got, want Value) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func (r *rig) expectMissing(name string) {
	r.t.Helper()
	if _, err := os.Stat(r.Abs(name)); err == nil {
		r.t.Fatalf("%s exists", name)
	}
}
