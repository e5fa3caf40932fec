package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/secret"
)

// Append stores payloads after the event parent, all or none, with no known key in them. It returns them
// as a later load will, so that a live session and a resumed one never differ.
func (s *Store) Append(session string, parent int64, payloads ...event.Payload) (events []event.Event, err error) {
	err = s.transact(func(tx *sql.Tx) error {
		events, err = appendEvents(tx, session, parent, payloads)
		return err
	})
	return events, err
}

func appendEvents(tx *sql.Tx, session string, parent int64, payloads []event.Payload) ([]event.Event, error) {
	events := make([]event.Event, len(payloads))
	now := time.Now().UnixMilli()
	for i, payload := range payloads {
		data, err := encodePayload(secret.ScrubPayload(payload))
		if err != nil {
			return nil, err
		}
		stored, err := event.Decode(payload.Type(), []byte(data))
		if err != nil {
			return nil, err
		}
		result, err := tx.Exec(`INSERT INTO events (session, parent, time, type, data) VALUES (?, ?, ?, ?, ?)`,
			session, parent, now, payload.Type(), data)
		if err != nil {
			return nil, err
		}
		id, err := result.LastInsertId()
		if err != nil {
			return nil, err
		}
		events[i] = event.Event{ID: id, Parent: parent, Session: session, Time: timeOf(now), Type: payload.Type(), Data: stored}
		parent = id
	}
	return events, nil
}

func encodePayload(payload event.Payload) (string, error) {
	var data strings.Builder
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(payload)
	return strings.TrimSpace(data.String()), err
}

// Events returns the events of a session whose id is above after, with the past that a fork shares.
func (s *Store) Events(session string, after int64) ([]event.Event, error) {
	// SQLite would copy all their data to sort them.
	events, err := collect(s.db, scanEvent, selectLine+`WHERE id > ?2`, session, after)
	slices.SortFunc(events, func(a, b event.Event) int { return cmp.Compare(a.ID, b.ID) })
	return events, err
}

// EventsOfType is like Events, for all events of one type.
func (s *Store) EventsOfType(session string, kind event.Type) ([]event.Event, error) {
	return collect(s.db, scanEvent, selectLine+`WHERE type = ?2 ORDER BY id`, session, kind)
}

// selectLine selects the events of session ?1 and, up to the point of each fork, of the sessions that it comes from.
// The driver copies a text twice, and a blob once.
const selectLine = `WITH RECURSIVE line (owner, last) AS (
		SELECT ?1, 9223372036854775807
		UNION ALL
		SELECT origin.session, origin.id FROM line
		JOIN events AS origin ON origin.id = (SELECT min(parent) FROM events WHERE session = line.owner)
	)
	SELECT id, parent, session, time, type, CAST(data AS BLOB) FROM line CROSS JOIN events ON session = owner AND parent < last `

func scanEvent(rows *sql.Rows) (e event.Event, err error) {
	var milliseconds int64
	var data sql.RawBytes
	if err := rows.Scan(&e.ID, &e.Parent, &e.Session, &milliseconds, &e.Type, &data); err != nil {
		return e, err
	}
	e.Time = timeOf(milliseconds)
	e.Data, err = event.Decode(e.Type, data)
	return e, err
}

func timeOf(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }

// HasOpenRun reports whether the session's last run has begun and not ended. In the trash none has, since nothing could end it there.
func (s *Store) HasOpenRun(session string) (open bool, err error) {
	if open, err = s.hasOpenRun(session); open {
		err = s.db.QueryRow(`SELECT NOT EXISTS (SELECT 1 FROM sessions WHERE id = ? AND trashed)`, session).Scan(&open)
	}
	return open, err
}

func (s *Store) hasOpenRun(session string) (open bool, err error) {
	err = s.db.QueryRow(`SELECT coalesce((SELECT type = ?2 FROM events WHERE session = ?1 AND type IN (?2, ?3) ORDER BY parent DESC LIMIT 1), 0)`,
		session, event.RunStarted{}.Type(), event.RunEnded{}.Type()).Scan(&open)
	return open, err
}
