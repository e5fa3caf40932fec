package store

import (
	"database/sql"
	"slices"

	"transom/backend/event"
)

// Unindexed returns the ids of a project's sessions, sub-agents too, that have events which the search index lacks, the latest first.
func (s *Store) Unindexed(dir string) ([]string, error) {
	return collect(s.db, scanValue[string], `SELECT id FROM (SELECT id, `+lastEvent+` AS last FROM sessions WHERE project = ? AND NOT trashed)
		LEFT JOIN indexed_sessions ON session = id WHERE last > coalesce(through, 0) ORDER BY last DESC`, dir)
}

// Match is a session and its latest event that matches.
type Match struct {
	Session string
	Event   int64
}

// searched has each session of project ?1 outside the trash with the owners of its events: itself, the origins
// that no search of the project would list, up to the last event that it shares, and the sub-agents of them all.
const searched = `WITH RECURSIVE lines (session, owner, origin, last) AS MATERIALIZED (
		SELECT id, id, origin, 9223372036854775807 FROM sessions WHERE project = ?1 AND root = '' AND NOT trashed
		UNION ALL
		SELECT lines.session, id, sessions.origin, (SELECT min(parent) FROM events WHERE session = owner)
		FROM lines JOIN sessions ON id = lines.origin WHERE trashed OR project != ?1
	), searched (session, owner, last) AS MATERIALIZED (
		SELECT session, owner, last FROM lines
		UNION ALL
		SELECT session, id, last FROM lines CROSS JOIN sessions ON root != '' AND root = owner
	) `

// MatchSessions returns up to limit sessions of a project in which one indexed event holds some phrase of every
// group. Those where it is a message or a reply come first, and then the latest.
func (s *Store) MatchSessions(dir string, groups [][]Phrase, limit int) (found []Match, err error) {
	if err := s.ensureIndex(); err != nil {
		return nil, err
	}
	for _, spoken := range []bool{true, false} {
		if len(found) < limit && err == nil {
			found, err = s.addMatches(found, limit, searched+`SELECT searched.session, hit.id FROM event_words
				CROSS JOIN indexed_events AS hit ON hit.id = event_words.rowid CROSS JOIN searched ON owner = hit.session AND hit.id <= last
				WHERE event_words MATCH ?2 AND spoken = ?3 ORDER BY event_words.rowid DESC`, dir, matchExpression(groups), spoken)
		}
	}
	return found, err
}

// ScanSessions is MatchSessions for a text that the index has no words for. It reads only what the user and the agent said.
func (s *Store) ScanSessions(dir, text string, limit int) ([]Match, error) {
	return s.addMatches(nil, limit, searched+`SELECT searched.session, hit.id FROM indexed_events AS hit
		CROSS JOIN searched ON owner = hit.session AND hit.id <= last CROSS JOIN events ON events.id = hit.id
		WHERE spoken AND instr(data ->> 'text', ?2) ORDER BY hit.id DESC`, dir, text)
}

// addMatches stops reading at the limit, which is what keeps the search for a common word quick.
func (s *Store) addMatches(found []Match, limit int, query string, args ...any) ([]Match, error) {
	rows, err := s.db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for len(found) < limit && rows.Next() {
		var next Match
		if err := rows.Scan(&next.Session, &next.Event); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(found, func(earlier Match) bool { return earlier.Session == next.Session }) {
			found = append(found, next)
		}
	}
	return found, rows.Err()
}

// Event returns an event of any session. Its Data is nil if there is none.
func (s *Store) Event(id int64) (event.Event, error) {
	return s.oneEvent(`SELECT id, parent, session, time, type, data FROM events WHERE id = ?`, id)
}

func scanValue[Value any](rows *sql.Rows) (value Value, err error) {
	err = rows.Scan(&value)
	return value, err
}
