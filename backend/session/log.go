package session

import (
	"fmt"
	"sync"

	"transom/backend/event"
	"transom/backend/prompt"
	"transom/backend/store"
)

// Log is a session that this process alone may append to. It is safe for concurrent use.
type Log struct {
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

// Claim locks and loads a session of the project in dir; it need not exist yet.
// A run that a dead process left open is closed. Each new event goes to publish
// once it is stored, in order; publish must not call back into the log.
func Claim(db *store.Store, id, dir string, publish func(event.Event)) (*Log, error) {
	unlock, err := db.LockSession(id)
	if err != nil {
		return nil, err
	}
	log := &Log{id: id, dir: dir, store: db, publish: publish, unlock: unlock, state: Replay(nil), waiting: map[string]waiter{}}
	if err := log.load(); err != nil {
		unlock()
		return nil, err
	}
	return log, nil
}

func (l *Log) load() error {
	events, err := l.store.Events(l.id, 0)
	if err != nil {
		return err
	}
	l.apply(events)
	if len(events) > 0 && l.state.Dir != l.dir {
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
		opening := append([]event.Payload{event.SessionStarted{Dir: l.dir}}, payloads...)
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
		l.builder.Apply(e)
	}
}

// State returns a copy of the present state.
func (l *Log) State() State {
	l.mu.Lock()
	defer l.mu.Unlock()
	return *l.state
}

// Prompt returns the request that the events so far call for.
func (l *Log) Prompt() prompt.Prompt {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.builder.Build()
}

// SeenVersion returns the version of a file that the model last saw.
func (l *Log) SeenVersion(path string) (version string, seen bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	version, seen = l.state.seen[path]
	return version, seen
}

// HasCall reports whether an earlier call has this id.
func (l *Log) HasCall(id string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, used := l.state.callStarted[id]
	return used
}

// ObserveTail records those sections that differ from the last ones recorded.
func (l *Log) ObserveTail(sections []event.Section) error {
	return l.update(func(state *State) []event.Payload {
		changed := without(sections, func(section event.Section) bool { return state.tail[section.Name] == section.Text })
		if len(changed) == 0 {
			return nil
		}
		return []event.Payload{event.TailObserved{Sections: changed}}
	})
}

// StorageProblem explains a failed write to the database.
func StorageProblem(db *store.Store, err error) error {
	return &event.Problem{
		Code:   event.ProblemInternal,
		Cause:  fmt.Sprintf("The session could not be saved: %v.", err),
		Remedy: fmt.Sprintf("Check that %s is writable and its disk has space, then go on; earlier steps are kept.", db.Home()),
	}
}
