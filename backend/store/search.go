package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"

	"transom/backend/event"
)

// ErrNoSearch means that this program's SQLite has no full-text search.
var ErrNoSearch = errors.New("this Transom was built without SQLite's FTS5 (the build tag sqlite_fts5), so it cannot search history")

// The index is derived from the events and keeps none of their text. It is no
// migration, so that a build without FTS5 can still open the database.
const createIndex = `CREATE VIRTUAL TABLE IF NOT EXISTS event_words USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'ascii')`

// hasIndex also fails with ErrNoSearch.
func hasIndex(db querier) (exists bool, err error) {
	var available bool
	err = db.QueryRow(`SELECT count(*), sqlite_compileoption_used('ENABLE_FTS5') FROM sqlite_schema WHERE name = 'event_words'`).Scan(&exists, &available)
	if err == nil && !available {
		err = ErrNoSearch
	}
	return exists, err
}

func (s *Store) ensureIndex() error {
	if exists, err := hasIndex(s.db); exists || err != nil {
		return err
	}
	return s.transact(func(tx *sql.Tx) error { _, err := tx.Exec(createIndex); return err })
}

// indexBatch bounds the memory, and how long other writers wait.
const indexBatch = 100

// IndexEvents adds to the search index those events of a session, with the past that a
// fork shares, which it lacks. Words gives an event's words between spaces, or "" for none.
func (s *Store) IndexEvents(ctx context.Context, session string, words func(event.Event) (string, error)) error {
	if err := s.ensureIndex(); err != nil {
		return err
	}
	for ctx.Err() == nil {
		var latest int64
		if err := s.db.QueryRow(`SELECT coalesce(max(id), 0) FROM events`).Scan(&latest); err != nil {
			return err
		}
		batch, err := collect(s.db, scanEvent, selectLine+
			`AND parent >= coalesce((SELECT through FROM indexed_sessions AS i WHERE i.session = owner), 0) ORDER BY id LIMIT ?2`, session, indexBatch)
		if err != nil || len(batch) == 0 {
			return err
		}
		texts := make([]string, len(batch))
		for i, e := range batch {
			if texts[i], err = words(e); err != nil {
				return err
			}
		}
		if err := s.transact(func(tx *sql.Tx) error { return index(tx, batch, texts, latest) }); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// index passes over what another process has indexed or deleted since the batch was read.
// If there has been a redaction after the event latest, it adds nothing, and the batch is read again.
func index(tx *sql.Tx, batch []event.Event, texts []string, latest int64) error {
	var redacted bool
	err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM events WHERE id > ? AND +type = ?)`, latest, event.SecretRedacted{}.Type()).Scan(&redacted)
	if err != nil || redacted {
		return err
	}
	for i, e := range batch {
		result, err := tx.Exec(`INSERT INTO indexed_sessions SELECT session, id FROM events WHERE id = ?1
			ON CONFLICT DO UPDATE SET through = ?1 WHERE through < ?1`, e.ID)
		if err != nil {
			return err
		}
		advanced, err := result.RowsAffected()
		if err == nil && advanced > 0 && texts[i] != "" {
			spoken := e.Type == event.UserMessage{}.Type() || e.Type == event.AssistantMessage{}.Type()
			if _, err = tx.Exec(`INSERT OR REPLACE INTO indexed_events VALUES (?, ?, ?)`, e.ID, e.Session, spoken); err == nil {
				_, err = tx.Exec(`INSERT INTO event_words (rowid, words) VALUES (?, ?)`, e.ID, texts[i])
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Phrase is words in a row. With Prefix, its last word may go on.
type Phrase struct {
	Words  []string
	Prefix bool
}

// SearchEvents returns a session's indexed events that hold some phrase of every group, the best first.
func (s *Store) SearchEvents(session string, groups [][]Phrase, limit int) ([]event.Event, error) {
	return collect(s.db, scanEvent, `WITH own AS NOT MATERIALIZED (`+selectLine+`), best AS (
			SELECT rowid AS hit, bm25(event_words) AS score FROM event_words
			WHERE event_words MATCH ?2 AND +rowid IN (SELECT id FROM own) ORDER BY score, hit DESC LIMIT ?3
		)
		SELECT id, parent, session, time, type, data FROM best JOIN events ON id = hit ORDER BY score, id DESC`,
		session, matchExpression(groups), limit)
}

// matchExpression quotes every phrase, so that no word is read as syntax.
func matchExpression(groups [][]Phrase) string {
	all := make([]string, len(groups))
	for i, group := range groups {
		alternatives := make([]string, len(group))
		for j, phrase := range group {
			alternatives[j] = `"` + strings.ReplaceAll(strings.Join(phrase.Words, " "), `"`, `""`) + `"`
			if phrase.Prefix {
				alternatives[j] += "*"
			}
		}
		all[i] = "(" + strings.Join(alternatives, " OR ") + ")"
	}
	return strings.Join(all, " AND ")
}

// FindEvent returns an event of a session or of the past that it shares. Its Data is nil if there is none.
func (s *Store) FindEvent(session string, id int64) (event.Event, error) {
	return s.oneEvent(selectLine+`WHERE id = ?2`, session, id)
}

// Preceding returns the nearest event before id that has one of the types. Its Data is nil if there is none.
func (s *Store) Preceding(id int64, kinds ...event.Type) (event.Event, error) {
	list, err := json.Marshal(kinds)
	if err != nil {
		return event.Event{}, err
	}
	return s.oneEvent(`WITH RECURSIVE back (at, next, found) AS (
			SELECT id, parent, 0 FROM events WHERE id = ?1
			UNION ALL
			SELECT id, parent, type IN (SELECT value FROM json_each(?2)) FROM back JOIN events ON id = next WHERE NOT found
		)
		SELECT id, parent, session, time, type, data FROM back JOIN events ON id = at WHERE found`, id, string(list))
}

func (s *Store) oneEvent(query string, args ...any) (event.Event, error) {
	events, err := collect(s.db, scanEvent, query, args...)
	if len(events) == 0 {
		return event.Event{}, err
	}
	return events[0], nil
}
