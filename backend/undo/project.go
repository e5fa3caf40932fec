package undo

import (
	"context"
	"slices"
	"sync"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/workspace"
)

// Options are a project's parts.
type Options struct {
	Store     *store.Store
	Workspace *workspace.Workspace
	// ByUser runs a write of the user's.
	ByUser func(paths []string, write func() error) error
	// HasJob reports whether a session has a background job running.
	HasJob func(session string) bool
	// MayRead reports whether a session's agent may see a file's content.
	MayRead func(session, path string) bool
	// Uncovered names what the checkpoints leave out.
	Uncovered func(context.Context) ([]event.Uncovered, error)
}

// Project answers for the sessions of one folder. It is safe for concurrent use.
type Project struct {
	options Options

	mu sync.Mutex
	// last is the session asked about last, kept so that only its new events need be read.
	last *history
}

// New touches no file.
func New(options Options) *Project { return &Project{options: options} }

// Log is a session that the caller has claimed.
type Log interface {
	ID() string
	Append(payloads ...event.Payload) error
}

// BadRequest is a request that names a step, a file or a hunk which is not there.
type BadRequest string

func (b BadRequest) Error() string { return string(b) }

// history returns a session's history up to now. The caller holds mu.
func (p *Project) history(session string) (*history, error) {
	if p.last == nil || p.last.session != session {
		p.last = newHistory(session)
	}
	return p.last, p.last.catchUp(p.options.Store, p.options.Workspace.Root())
}

// catchUp reads the events that the history lacks, of a session in dir. A redaction has rewritten the earlier ones.
func (h *history) catchUp(db *store.Store, dir string) (err error) {
	defer func() {
		if err != nil {
			*h = *newHistory(h.session) // the children have been read further than applied
		}
	}()
	events, err := h.news(db)
	if err != nil || len(events) == 0 {
		return err
	}
	if h.head > 0 && slices.ContainsFunc(events, func(e event.Event) bool { return e.Type == event.SecretRedacted{}.Type() }) {
		*h = *newHistory(h.session)
		return h.catchUp(db, dir)
	}
	here, err := db.Titles(dir)
	if err != nil {
		return err
	}
	for _, e := range events {
		_, ranHere := here[e.Session]
		h.apply(e, ranHere)
	}
	return nil
}

// isNamed reports whether name means path, also after JSON has replaced the bytes of it that are not UTF-8.
func isNamed(path, name string) bool { return path == name || asText(path) == name }

func asText(path string) string { return string([]rune(path)) }
