package store

import (
	"cmp"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"transom/backend/event"
)

const sessionIDLength = 12

// SessionState is what a session is doing.
type SessionState string

// The states of a session.
const (
	StateIdle     SessionState = "idle"
	StateRunning  SessionState = "running"
	StateNeedsYou SessionState = "needs_you" // it waits for an answer, or its last run ended for want of one or at a limit
	StateFailed   SessionState = "failed"    // its last run ended in an error, or its process died
)

// SessionInfo is a session as a list shows it.
type SessionInfo struct {
	ID      string       `json:"id"`
	Dir     string       `json:"dir"`
	Title   string       `json:"title"`
	Created time.Time    `json:"created"`
	Updated time.Time    `json:"updated"`
	State   SessionState `json:"state"`
	// Elsewhere is set while another process runs it.
	Elsewhere bool `json:"elsewhere"`
	// Steps is the number of its latest step.
	Steps  int  `json:"steps"`
	Pinned bool `json:"pinned"`
	// Named is set if the title is the user's own.
	Named bool `json:"named"`
	// ForkedFrom is the session whose past it shares, through ForkStep. That one may be in no list: trashed, deleted or another project's.
	ForkedFrom string `json:"forkedFrom,omitempty"`
	ForkStep   int    `json:"forkStep,omitempty"`
	// Trashed is when it went to the trash, and Purges when it will be deleted for good. Expired is set if it went there by itself.
	Trashed *time.Time `json:"trashed,omitempty"`
	Purges  *time.Time `json:"purges,omitempty"`
	Expired bool       `json:"expired,omitempty"`
	// Worktree is the folder that it works in, unless that is Dir, its project.
	Worktree string `json:"worktree,omitempty"`
	// Parent started it as a sub-agent, and Root is the user's session at the top of its tree. Such a session is in no list.
	Parent string `json:"parent,omitempty"`
	Root   string `json:"root,omitempty"`
}

// Folder is where the session works.
func (info SessionInfo) Folder() string { return cmp.Or(info.Worktree, info.Dir) }

// NewSessionID returns an id that no session has.
func NewSessionID() string { return strings.ToLower(rand.Text()[:sessionIDLength]) }

// CreateSession stores a session together with its first events, which follow the event parent.
func (s *Store) CreateSession(id, dir, title string, parent int64, payloads ...event.Payload) (events []event.Event, err error) {
	err = s.transact(func(tx *sql.Tx) error {
		origin, step, err := forkPoint(tx, parent)
		if err != nil {
			return err
		}
		at, err := placeOf(tx, dir, payloads)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(`INSERT INTO sessions (id, dir, title, created, origin, fork_step, project, spawner, root) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			id, dir, title, time.Now().UnixMilli(), origin, step, at.project, at.spawner, at.root); err != nil {
			return err
		}
		events, err = appendEvents(tx, id, parent, payloads)
		return err
	})
	return events, err
}

// forkPoint returns the session and the step that an event belongs to.
func forkPoint(tx *sql.Tx, id int64) (origin string, step int, err error) {
	if id == 0 {
		return "", 0, nil
	}
	err = tx.QueryRow(`SELECT sessions.id, coalesce((SELECT data ->> 'step' FROM events AS request
			WHERE session = sessions.id AND type = 'request_sent' AND request.id <= ?1 ORDER BY request.id DESC LIMIT 1), fork_step)
		FROM events JOIN sessions ON sessions.id = session WHERE events.id = ?1`, id).Scan(&origin, &step)
	if errors.Is(err, sql.ErrNoRows) {
		err = errors.New("The session was deleted meanwhile, so it can't be forked.")
	}
	if err == nil {
		err = checkRoot(tx, origin)
	}
	return origin, step, err
}

// SuggestTitle changes a session's title, unless that is the user's own.
func (s *Store) SuggestTitle(id, title string) error {
	_, err := s.db.Exec(`UPDATE sessions SET title = ? WHERE id = ? AND NOT named AND NOT purged`, title, id)
	return err
}

// RenameSession gives a session the user's own title.
func (s *Store) RenameSession(id, title string) error {
	return s.change(id, `title = ?2, named = 1`, title)
}

// PinSession keeps a session from expiring, or lets it again.
func (s *Store) PinSession(id string, pinned bool) error {
	return s.changeTree(id, `pinned = ?2`, pinned)
}

// TouchSession counts as use of a session, and so puts off its expiry.
func (s *Store) TouchSession(id string) error {
	return s.change(id, `touched = ?2`, time.Now().UnixMilli())
}

func (s *Store) change(id, assignments string, value any) error {
	err := s.db.QueryRow(`UPDATE sessions SET `+assignments+` WHERE id = ?1 AND NOT purged RETURNING id`, id, value).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return noSession(id)
	}
	return err
}

// changeTree is change for a session of the user's and all its sub-agents.
func (s *Store) changeTree(id, assignments string, value any) error {
	if err := checkRoot(s.db, id); err != nil {
		return err
	}
	changed, err := collect(s.db, scanValue[string], `UPDATE sessions SET `+assignments+` WHERE `+inTree+` AND NOT purged RETURNING id`, id, value)
	if err == nil && len(changed) == 0 {
		return noSession(id)
	}
	return err
}

func noSession(id string) error {
	return fmt.Errorf("There is no session %q. `transom sessions` lists them.", id)
}
