package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/store"
)

var errNotInSession = errors.New("The text is not in this session. Letter case and spaces count, so copy it from where you saw it.")

// Redaction says where a secret is, or was.
type Redaction struct {
	// Count is how often it occurs in the events and saved results of the session and its forks.
	Count int `json:"count"`
	// Sessions are those that it is taken out of.
	Sessions []string `json:"sessions"`
	// KeptFiles are the files whose copies in checkpoints hold it. They stay exact, or a rewind would damage the files.
	KeptFiles []string `json:"keptFiles"`
	// Elsewhere are unrelated sessions that hold it too.
	Elsewhere []store.SessionInfo `json:"elsewhere"`
}

// PlanRedaction shows what Redact would do. It needs no project, only the log.
func PlanRedaction(db *store.Store, id, text string) (Redaction, error) {
	found, err := findSecret(db, id, text)
	return found.Redaction, err
}

// Redact takes a text out of a session, and of the forks that share or repeat it, for good. None of those may be running.
func (e *Engine) Redact(id, text string) (Redaction, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.last = nil
	return Redact(e.options.Store, id, text, e.options.Listener.Event)
}

// Redact is Engine.Redact with no project. Publish gets the event that it adds to each session.
func Redact(db *store.Store, id, text string, publish func(event.Event)) (Redaction, error) {
	found, err := findSecret(db, id, text)
	if err != nil {
		return found.Redaction, err
	}
	if found.Count > 0 {
		err = found.remove(publish)
	} else if unfinished, _ := db.NeedsPurge(); !unfinished {
		err = found.absence()
	}
	if err != nil {
		return found.Redaction, err
	}
	if err := db.Purge(); err != nil {
		return found.Redaction, fmt.Errorf("The text is out of the session, but its old bytes may still be in the database file: %w. Close other programs that use it, check that the disk has room for a copy of it, and redact the text again.", err)
	}
	return found.Redaction, nil
}

func (f *findings) absence() error {
	if len(f.KeptFiles) > 0 {
		return fmt.Errorf("The text is only in the checkpoints' copies of %s. Those stay exact, so that a rewind can restore the files.", strings.Join(f.KeptFiles, ", "))
	}
	return errNotInSession
}

func (f *findings) remove(publish func(event.Event)) error {
	for _, id := range f.Sessions {
		unlock, err := f.db.LockSession(id)
		if errors.Is(err, store.ErrBusy) {
			return f.busy(id)
		}
		if err != nil {
			return err
		}
		defer unlock()
	}
	// A run may have ended, or a fork begun, between the search and the locks.
	again, err := findSecret(f.db, f.id, f.text)
	if err != nil {
		return err
	}
	if !slices.Equal(again.Sessions, f.Sessions) {
		return errors.New("The session changed meanwhile, so nothing was redacted. Try again.")
	}
	*f = *again
	// The files go first: the events, which name them, are what a second try would go by.
	for _, path := range f.spills {
		if err := redactSpill(f.matcher, path); err != nil {
			return fmt.Errorf("A saved result could not be rewritten: %w. Mend that or delete the file, and redact the text again.", err)
		}
	}
	noted, err := f.db.Redact(f.matcher, f.counts)
	if err != nil {
		return fmt.Errorf("The session is as it was, because it could not be rewritten: %w. Mend that, and redact the text again.", err)
	}
	for _, note := range noted {
		publish(note)
	}
	return nil
}

func (f *findings) busy(id string) error {
	if id == f.id {
		return errors.New("This session is running. Stop it or wait for it, and then redact the text.")
	}
	return fmt.Errorf("Session %s shares the text and is running. Stop it or wait for it, and then redact the text.", id)
}

// findings are a Redaction with what it takes to carry it out.
type findings struct {
	Redaction
	db       *store.Store
	id, text string
	matcher  *secret.Matcher
	// counts has each of Sessions, with the occurrences in its line.
	counts map[string]int
	spills []string
}
