package store

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"transom/backend/event"
)

const sessionIDLength = 12

// ErrBusy means that another process is driving the session.
var ErrBusy = errors.New("Another Transom process is running this session. Wait for it, stop it there, or go on in a copy with `transom run --fork`.")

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
}

// NewSessionID returns an id that no session has.
func NewSessionID() string { return strings.ToLower(rand.Text()[:sessionIDLength]) }

// CreateSession stores a session together with its first events, which follow the event parent.
func (s *Store) CreateSession(id, dir, title string, parent int64, payloads ...event.Payload) (events []event.Event, err error) {
	err = s.transact(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT INTO sessions (id, dir, title, created) VALUES (?, ?, ?, ?)`, id, dir, title, time.Now().UnixMilli()); err != nil {
			return err
		}
		events, err = appendEvents(tx, id, parent, payloads)
		return err
	})
	return events, err
}

// RenameSession changes a session's title.
func (s *Store) RenameSession(id, title string) error {
	_, err := s.db.Exec(`UPDATE sessions SET title = ? WHERE id = ?`, title, id)
	return err
}

// Sessions lists a project's sessions, the most recently active first.
func (s *Store) Sessions(dir string) ([]SessionInfo, error) {
	return s.sessionsWhere(`dir = ?`, dir)
}

// FindSession finds a session by its id, or by a beginning of it that no other shares.
func (s *Store) FindSession(id string) (SessionInfo, error) {
	found, err := s.sessionsWhere(`?1 != '' AND substr(sessions.id, 1, length(?1)) = ?1`, strings.ToLower(strings.TrimSpace(id)))
	switch {
	case err != nil:
		return SessionInfo{}, err
	case len(found) == 0:
		return SessionInfo{}, fmt.Errorf("There is no session %q. `transom sessions` lists them.", id)
	case len(found) > 1:
		return SessionInfo{}, fmt.Errorf("%d sessions begin with %q. Give more of the id.", len(found), id)
	}
	return found[0], nil
}

func (s *Store) sessionsWhere(condition string, argument string) ([]SessionInfo, error) {
	return collect(s.db, func(rows *sql.Rows) (info SessionInfo, err error) {
		var created, updated int64
		err = rows.Scan(&info.ID, &info.Dir, &info.Title, &created, &updated)
		info.Created, info.Updated = timeOf(created), timeOf(updated)
		return info, err
	}, `SELECT sessions.id, dir, title, created, last.time FROM sessions
		JOIN events AS last ON last.id = (SELECT id FROM events WHERE session = sessions.id ORDER BY parent DESC LIMIT 1)
		WHERE `+condition+` ORDER BY last.id DESC`, argument)
}

// LockSession makes this process the session's only driver, or fails with
// ErrBusy. The system drops the lock when the process dies.
func (s *Store) LockSession(id string) (unlock func(), err error) {
	if len(id) != sessionIDLength || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") != "" {
		return nil, fmt.Errorf("%q is not a session id. `transom sessions` lists them.", id)
	}
	lock := flock.New(filepath.Join(s.home, "locks", id))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, ErrBusy
	}
	return func() { _ = lock.Close() }, nil
}
