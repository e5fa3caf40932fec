package session

import (
	"fmt"
	"slices"
	"sync"

	"transom/backend/event"
	"transom/backend/prompt"
	"transom/backend/store"
)

// Log is a session. Once it is claimed, this process alone may append to it. It is safe for concurrent use.
type Log struct {
	// Screened, if set, reports whether hooks must see a message before it enters the history.
	Screened func(State) bool
	// Project, if set, is the folder under which a session that works in a worktree is listed.
	Project string

	id      string
	dir     string
	store   *store.Store
	publish func(event.Event)
	unlock  func()

	mu      sync.Mutex
	state   *State
	builder prompt.Builder
	waiting map[string]waiter
}

// NewLog returns a session of the project in dir; it need not exist yet. Each new event
// goes to publish once it is stored, in order; publish must not call back into the log.
func NewLog(db *store.Store, id, dir string, publish func(event.Event)) *Log {
	return &Log{id: id, dir: dir, store: db, publish: publish, state: Replay(nil), waiting: map[string]waiter{}}
}

// Claim locks the session until Release, and loads the events that the log lacks.
// A run that a dead process left open is closed.
func (l *Log) Claim() (err error) {
	if l.unlock, err = l.store.LockSession(l.id); err != nil {
		return err
	}
	if err = l.store.CheckOpen(l.id, l.state.head > 0); err == nil {
		err = l.load()
	}
	if err != nil {
		l.Release()
	}
	return err
}

func (l *Log) load() error {
	events, err := l.store.Events(l.id, l.state.head)
	if err != nil {
		return err
	}
	if l.state.head > 0 && Outdates(events) {
		l.state, l.builder = Replay(nil), prompt.Builder{}
		return l.load()
	}
	l.apply(events)
	// The round trip through runes changes a name that is not UTF-8 as JSON did.
	if l.state.head > 0 && l.state.Dir != string([]rune(l.dir)) {
		return fmt.Errorf("Session %s belongs to %s. Resume it there, or bring a copy here with `transom run --fork`.", l.id, l.state.Dir)
	}
	if !l.state.Running {
		return nil
	}
	return l.EndRun(event.StatusCancelled, &event.Problem{
		Code:   event.ProblemInterrupted,
		Cause:  "This run was cut short before it ended.",
		Remedy: "Every step up to here is kept, so you can go on from here.",
	})
}

// Outdates reports whether, after these events, those before them must be read again.
func Outdates(events []event.Event) bool {
	return slices.ContainsFunc(events, func(e event.Event) bool { return e.Type == event.SecretRedacted{}.Type() })
}

// Release lets another process drive the session.
func (l *Log) Release() { l.unlock() }

// ID is the session's id.
func (l *Log) ID() string { return l.id }

// Append stores payloads, all or none, and then publishes them.
func (l *Log) Append(payloads ...event.Payload) error {
	return l.update(func(*State) []event.Payload { return payloads })
}

// update appends what decide returns, with no other event in between.
func (l *Log) update(decide func(*State) []event.Payload) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.appendLocked(decide(l.state)...)
}

func (l *Log) appendLocked(payloads ...event.Payload) (err error) {
	var events []event.Event
	switch {
	case len(payloads) == 0:
		return nil
	case l.state.head == 0:
		started := event.SessionStarted{Dir: l.dir}
		if l.Project != l.dir {
			started.Project = l.Project
		}
		opening := append([]event.Payload{started}, payloads...)
		events, err = l.store.CreateSession(l.id, l.dir, titleFrom(payloads), 0, opening...)
	default:
		events, err = l.store.Append(l.id, l.state.head, payloads...)
	}
	if err != nil {
		return StorageProblem(l.store, err)
	}
	l.apply(events)
	for _, e := range events {
		l.publish(e)
	}
	return nil
}

func (l *Log) apply(events []event.Event) {
	for _, e := range events {
		l.state.apply(e)
	}
	l.builder.Apply(events...)
}

// State returns a copy of the present state.
func (l *Log) State() State {
	l.mu.Lock()
	defer l.mu.Unlock()
	return *l.state
}

// Context returns a copy of the prompt's builder, which is good until the next reply.
func (l *Log) Context() *prompt.Builder {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.builder.Copy()
}

// SeenVersion returns the version of a file that the model last saw.
func (l *Log) SeenVersion(path string) (version string, seen bool) {
	for _, file := range l.State().Seen {
		if file.Path == path {
			return file.Version, true
		}
	}
	return "", false
}

// HasCall reports whether an earlier call has this id.
func (l *Log) HasCall(id string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, used := l.state.callIntents[id]
	return used
}

// Check appends payload unless check, which sees the builder as it stands, refuses.
func (l *Log) Check(payload event.Payload, check func(*prompt.Builder, *State) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := check(&l.builder, l.state); err != nil {
		return err
	}
	return l.appendLocked(payload)
}

// StorageProblem explains a failed write to the database.
func StorageProblem(db *store.Store, err error) error {
	return &event.Problem{
		Code:   event.ProblemInternal,
		Cause:  fmt.Sprintf("The session could not be saved: %v.", err),
		Remedy: fmt.Sprintf("Check that %s is writable and its disk has space, then go on; earlier steps are kept.", db.Home()),
	}
}
