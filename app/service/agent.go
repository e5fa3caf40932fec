package service

import (
	"errors"
	"slices"
	"sync"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/session"
	"transom/backend/store"
)

// Agent is the open project's sessions.
type Agent struct {
	app *App

	// The inspector asks again at every step, so the events of the session that it shows are kept.
	mu        sync.Mutex
	inspected string
	kept      []event.Event
}

func (s *Agent) events(id string) ([]event.Event, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var last int64
	if s.inspected != id {
		s.inspected, s.kept = id, nil
	} else if len(s.kept) > 0 {
		last = s.kept[len(s.kept)-1].ID
	}
	newer, err := s.app.store.Events(id, last)
	if last > 0 && session.Outdates(newer) {
		s.kept = nil
		newer, err = s.app.store.Events(id, 0)
	}
	s.kept = append(s.kept, newer...)
	return slices.Clip(s.kept), err
}

// Sessions lists the project's sessions, newest first.
func (s *Agent) Sessions() ([]store.SessionInfo, error) {
	return withProject(s.app, func(p *openProject) ([]store.SessionInfo, error) { return s.app.store.Sessions(p.workspace.Root()) })
}

// NewSession returns the id of an empty session, which is listed once it has a message.
func (s *Agent) NewSession() string { return store.NewSessionID() }

// Load returns a session's events after the given event id (0 for all), and who is driving it.
func (s *Agent) Load(session string, after int64) (engine.SessionView, error) {
	return withProject(s.app, func(p *openProject) (engine.SessionView, error) { return p.engine.Of(session).Load(session, after) })
}

// Send stores a message and starts a run. During a run it is queued, and delivery says for when.
func (s *Agent) Send(session, text string, delivery event.Delivery) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Send(session, text, delivery) })
}

// Say sends words that the window wrote for the user, in which an @ attaches nothing.
func (s *Agent) Say(session, text string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Say(session, text) })
}

// Continue starts a run with no new message, after an error, a limit or a stop.
func (s *Agent) Continue(session string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Continue(session) })
}

// Stop ends the run at once. Queued messages stay queued, and go out with the next run.
func (s *Agent) Stop(session string) {
	if project := s.app.project.Load(); project != nil {
		project.engine.Of(session).Stop(session)
	}
}

// Withdraw takes back the message of a message_queued event.
func (s *Agent) Withdraw(session string, queuedID int64) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Withdraw(session, queuedID) })
}

// Decide answers a permission request; note tells the model why not.
func (s *Agent) Decide(session, callID string, allowed bool, note string) error {
	return s.app.do(func(p *openProject) error {
		return p.engine.Of(session).Decide(session, event.PermissionDecided{CallID: callID, Allowed: allowed, Note: note})
	})
}

// Answer answers the agent's question.
func (s *Agent) Answer(session, callID, answer string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Answer(session, callID, answer) })
}

// Overview returns the session's steps in figures, its compactions, and what the user has pinned or dropped.
func (s *Agent) Overview(session string) (inspect.Overview, error) {
	events, err := s.events(session)
	return inspect.Survey(events), err
}

// Context returns the request of a step (0 for the latest) by zone, or null before the first.
func (s *Agent) Context(session string, step int) (*inspect.Inspection, error) {
	events, err := s.events(session)
	if err != nil {
		return nil, err
	}
	inspection, err := inspect.At(events, step)
	if errors.Is(err, inspect.ErrNoRequest) {
		return nil, nil
	}
	return inspection, err
}

// Preview returns the request that would be sent next, with draft as the user's message unless it is empty.
func (s *Agent) Preview(session, draft string) (*inspect.Inspection, error) {
	return withProject(s.app, func(p *openProject) (*inspect.Inspection, error) {
		return p.engine.Of(session).Preview(s.app.ctx, session, draft)
	})
}

// EditContext pins, drops, releases, undoes or rewrites something, from the next request on.
func (s *Agent) EditContext(session string, edit event.ContextEdited) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).EditContext(session, edit) })
}

// EditNotebook replaces the agent's notebook.
func (s *Agent) EditNotebook(session, content string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).EditNotebook(session, content) })
}

// Commands lists the / commands that Send takes.
func (s *Agent) Commands() []engine.SlashCommand {
	commands, err := withProject(s.app, func(p *openProject) ([]engine.SlashCommand, error) { return p.engine.Commands(), nil })
	if err != nil {
		return engine.SlashCommands // no project is open
	}
	return commands
}

// RawRequest returns a step's request body as it was sent.
func (s *Agent) RawRequest(session string, step int) (string, error) {
	body, err := engine.RawRequest(s.app.store, session, step)
	return string(body), err
}
