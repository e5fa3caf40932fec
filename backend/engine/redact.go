package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/store"
)

var errNotInSession = errors.New("The text is not in this session. Letter case and spaces count, so copy it from where you saw it.")

// Redaction says where a secret is, or was.
type Redaction struct {
	// Count is how often it occurs in the events and saved results of the session and its forks.
	Count int `json:"count"`
	// Sessions are those that it is taken out of.
	Sessions []string `json:"sessions"`
	// Checkpointed are the files whose copies in checkpoints hold it. A copy is kept or deleted, but never rewritten.
	Checkpointed []string `json:"checkpointed"`
	// Files are those, of the ones that the sessions read or changed, which hold it now.
	Files []string `json:"files"`
	// Elsewhere are unrelated sessions that hold it too.
	Elsewhere []store.SessionInfo `json:"elsewhere"`
}

// RedactRequest is a text to redact. With DeleteCopies, a rewind loses the versions of files that hold it.
type RedactRequest struct {
	Text         string `json:"text"`
	DeleteCopies bool   `json:"deleteCopies"`
}

// PlanRedaction shows what Redact would do. It needs no project, only the log.
func PlanRedaction(db *store.Store, id, text string) (Redaction, error) {
	found, err := findSecret(db, id, RedactRequest{Text: text})
	return found.Redaction, err
}

// Redact takes a text out of a session, and of the forks that share or repeat it, for good. None of those may be running.
func (e *Engine) Redact(id string, request RedactRequest) (Redaction, error) {
	e.mu.Lock()
	e.last = nil
	e.mu.Unlock()
	return Redact(e.options.Store, id, request, e.options.Listener.Event)
}

// Redact is Engine.Redact with no project. Publish gets the event that it adds to each session.
func Redact(db *store.Store, id string, request RedactRequest, publish func(event.Event)) (Redaction, error) {
	found, err := findSecret(db, id, request)
	if err != nil {
		return found.Redaction, err
	}
	if found.Count > 0 || len(found.doomedBlobs) > 0 {
		err = found.remove(publish)
	} else if unfinished, _ := db.NeedsPurge(); !unfinished {
		err = found.absence()
	}
	if err != nil {
		return found.Redaction, err
	}
	if err := found.purge(); err != nil {
		return found.Redaction, fmt.Errorf("The text is out of the session, but its old bytes may still be on the disk: %w. Close other programs that use Transom's database, check that the disk has room for a copy of it, and redact the text again.", err)
	}
	return found.Redaction, nil
}

func (f *findings) absence() error {
	if len(f.Checkpointed) > 0 {
		return fmt.Errorf("The text is only in the checkpoints' copies of %s, which a rewind needs. To delete those, add --delete-copies.", strings.Join(f.Checkpointed, ", "))
	}
	return errNotInSession
}

// purge also brings each project's baseline up to date, which may have a file as it was before the user cleaned it.
func (f *findings) purge() error {
	for _, dir := range f.dirs {
		recorder := checkpoint.NewRecorder(checkpoint.Options{Store: f.db, Root: dir})
		err := recorder.Forget()
		recorder.Close()
		if err != nil {
			return err
		}
	}
	return f.db.Purge()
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
	again, err := findSecret(f.db, f.id, f.request)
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
	noted, err := f.db.Redact(f.matcher, f.counts, f.doomedBlobs)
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
