package store

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"transom/backend/event"
	"transom/backend/secret"
)

// WindowState is the kind of shelf that holds what the page remembers, such as a draft.
const WindowState = "window state"

// unpurged has an entry from a redaction's commit until its old bytes are off the disk.
var unpurged = Shelf{Kind: "unpurged redaction"}

// Family lists a session and all that share a past with it: its origins, its forks, its root, its sub-agents, and theirs.
func (s *Store) Family(session string) ([]SessionInfo, error) {
	return s.sessionsWhere(`sessions.id IN (WITH RECURSIVE forks (fork, origin) AS MATERIALIZED (
			SELECT s.id, s.origin FROM sessions AS s WHERE s.origin != ''
			UNION ALL SELECT s.id, s.root FROM sessions AS s WHERE s.root != ''
		), family (member) AS (
			SELECT ?1 UNION SELECT iif(fork = member, origin, fork) FROM family JOIN forks ON member IN (fork, origin)
		) SELECT member FROM family)`, session)
}

// SessionsHolding lists the sessions that have text, just as it is, in an event of their own or of a sub-agent's.
func (s *Store) SessionsHolding(text string) ([]SessionInfo, error) {
	return s.sessionsWhere(`sessions.id IN (SELECT iif(holder.root = '', holder.id, holder.root) FROM events CROSS JOIN sessions AS holder ON holder.id = session
		WHERE instr(data, substr(json_quote(?1), 2, length(json_quote(?1)) - 2)))`, text)
}

// Redact replaces a secret in all that the database has of some sessions, and appends a SecretRedacted to each,
// with its count. It deletes the given blobs too, all or nothing. The caller holds their locks, and calls Purge afterwards.
func (s *Store) Redact(matcher *secret.Matcher, counts map[string]int, blobs []string) (noted []event.Event, err error) {
	// Should Purge fail, at least the pages that this frees hold zeros.
	err = s.transactWiping(func(tx *sql.Tx) error {
		chains, err := loadChains(tx, matcher)
		if err != nil {
			return err
		}
		for session, count := range counts {
			head, err := redactEvents(tx, matcher, chains, session)
			if err != nil {
				return err
			}
			if err := redactLabels(tx, matcher, session); err != nil {
				return err
			}
			note, err := appendEvents(tx, session, head, []event.Payload{event.SecretRedacted{Count: count}})
			if err != nil {
				return err
			}
			noted = append(noted, note...)
		}
		if err := chains.dropOrphans(blobs); err != nil {
			return err
		}
		if _, err := tx.Exec(`INSERT OR REPLACE INTO preferences VALUES (?, '', '', '')`, unpurged.Kind); err != nil {
			return err
		}
		return unindex(tx, counts)
	})
	return noted, err
}

// redactEvents rewrites a session's own events, and returns the id of the last.
func redactEvents(tx *sql.Tx, matcher *secret.Matcher, chains *chains, session string) (head int64, err error) {
	events, err := collect(tx, scanEvent, `SELECT id, parent, session, time, type, data FROM events WHERE session = ? ORDER BY parent`, session)
	if err != nil {
		return 0, err
	}
	for _, e := range events {
		head = e.ID
		payload, count := matcher.Payload(e.Data)
		changed := count > 0
		if request, ok := payload.(event.RequestSent); ok {
			body, err := chains.redact(request.Body)
			if err != nil {
				return 0, err
			}
			changed = changed || body.id != request.Body
			request.Body, request.Bytes = body.id, request.Bytes+body.growth
			payload = request
		}
		if !changed {
			continue
		}
		data, err := encodePayload(payload)
		if err == nil {
			_, err = tx.Exec(`UPDATE events SET data = ? WHERE id = ?`, data, e.ID)
		}
		if err != nil {
			return 0, err
		}
	}
	return head, nil
}

// redactLabels rewrites a session's title, and what the window remembers for its project.
func redactLabels(tx *sql.Tx, matcher *secret.Matcher, session string) error {
	var title, dir string
	if err := tx.QueryRow(`SELECT title, project FROM sessions WHERE id = ?`, session).Scan(&title, &dir); err != nil {
		return err
	}
	title, _ = matcher.Text(title)
	if _, err := tx.Exec(`UPDATE sessions SET title = ? WHERE id = ?`, title, session); err != nil {
		return err
	}
	remembered, err := preferences(tx, Shelf{Kind: WindowState, Owner: dir})
	for key, value := range remembered {
		if value, count := matcher.JSON(value); count > 0 && err == nil {
			_, err = tx.Exec(`UPDATE preferences SET value = ? WHERE kind = ? AND owner = ? AND key = ?`, value, WindowState, dir, key)
		}
	}
	return err
}

// unindex takes sessions out of the search index, to which the next search adds them again.
func unindex(tx *sql.Tx, sessions map[string]int) error {
	for session := range sessions {
		if err := unindexAfter(tx, session, 0); err != nil {
			return err
		}
		if _, err := tx.Exec(`DELETE FROM indexed_sessions WHERE session = ?`, session); err != nil {
			return err
		}
	}
	return mergeIndex(tx)
}

// unindexAfter takes those of a session's own events out of the index whose id is above last.
func unindexAfter(tx *sql.Tx, session string, last int64) error {
	const events = `(SELECT id FROM events WHERE session = ?1 AND id > ?2)`
	if err := inIndex(tx, `DELETE FROM event_words WHERE rowid IN `+events, session, last); err != nil {
		return err
	}
	_, err := tx.Exec(`DELETE FROM indexed_events WHERE id IN `+events, session, last)
	return err
}

// mergeIndex drops the words of deleted rows, which stay in the index until their segment is merged.
func mergeIndex(tx *sql.Tx) error {
	return inIndex(tx, `INSERT INTO event_words (event_words) VALUES ('optimize')`)
}

// inIndex runs a statement if there is an index.
func inIndex(tx *sql.Tx, statement string, args ...any) error {
	exists, err := hasIndex(tx)
	switch {
	case exists && err == nil:
		_, err = tx.Exec(statement, args...)
	case !exists && errors.Is(err, ErrNoSearch):
		return nil
	}
	return err
}

// NeedsPurge reports whether a redaction's old bytes may still be on the disk.
func (s *Store) NeedsPurge() (bool, error) {
	marks, err := s.Preferences(unpurged)
	return len(marks) > 0, err
}

// Purge rebuilds the database file and empties its write-ahead log, so that neither has anything that was deleted.
func (s *Store) Purge() error {
	if _, err := s.db.Exec(`VACUUM`); err != nil {
		return err
	}
	// SQLite waits for readers and writers, but not for another process's checkpoint.
	const patience, pause = 10 * time.Second, 50 * time.Millisecond
	for began := time.Now(); time.Since(began) < patience; time.Sleep(pause) {
		var busy, frames, moved int
		if err := s.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &moved); err != nil {
			return fmt.Errorf("empty the write-ahead log: %w", err)
		}
		if busy == 0 {
			return s.DeletePreference(unpurged, "")
		}
	}
	return errors.New("another program keeps reading the database")
}
