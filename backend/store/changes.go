package store

import (
	"encoding/json"
	"strings"

	"transom/backend/event"
)

// EventsOfTypes is like Events, for the events of some types.
func (s *Store) EventsOfTypes(session string, after int64, kinds ...event.Type) ([]event.Event, error) {
	list, err := json.Marshal(kinds)
	if err != nil {
		return nil, err
	}
	return collect(s.db, scanEvent, selectLine+`WHERE id > ?2 AND type IN (SELECT value FROM json_each(?3)) ORDER BY id`, session, after, string(list))
}

// ChangesOfFile returns, from all sessions of a project, the events that name path as changed or that list only some of their files.
func (s *Store) ChangesOfFile(dir, path string) ([]event.Event, error) {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(path); err != nil {
		return nil, err
	}
	return collect(s.db, scanEvent, `SELECT events.id, parent, session, time, type, data FROM sessions CROSS JOIN events ON session = sessions.id
		WHERE dir = ? AND CASE WHEN type IN (?, ?, ?, ?) THEN instr(data, ?) OR data ->> '$.changes.count' > json_array_length(data, '$.changes.files') END
		ORDER BY events.id`,
		dir, event.EditStarted{}.Type(), event.FilesChanged{}.Type(), event.Rewound{}.Type(), event.ChangesReviewed{}.Type(), `"path":`+strings.TrimSpace(quoted.String()))
}
