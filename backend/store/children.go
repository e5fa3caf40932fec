package store

import (
	"database/sql"
	"errors"
	"fmt"

	"transom/backend/event"
)

// inTree is true of the row of session ?1, and of the rows of all its sub-agents.
const inTree = `(id = ?1 OR root != '' AND root = ?1)`

// place is where a session is listed, or whose sub-agent it is.
type place struct{ project, spawner, root string }

// placeOf reads a session's opening. A sub-agent is in its root's project, wherever it works.
func placeOf(tx *sql.Tx, dir string, opening []event.Payload) (place, error) {
	at := place{project: dir}
	for _, payload := range opening {
		switch data := payload.(type) {
		case event.SessionStarted:
			if data.Project != "" {
				at.project = data.Project
			}
		case event.AgentAssigned:
			return placeUnder(tx, data.Parent)
		}
	}
	return at, nil
}

func placeUnder(tx *sql.Tx, parent string) (place, error) {
	at := place{spawner: parent}
	err := tx.QueryRow(`SELECT project, iif(root = '', id, root) FROM sessions WHERE id = ? AND NOT trashed`, parent).Scan(&at.project, &at.root)
	if errors.Is(err, sql.ErrNoRows) {
		err = fmt.Errorf("the session %s, which starts this sub-agent, is gone", parent)
	}
	return at, err
}

// Children lists the sub-agents of a session of the user's, at any depth, the most recently active first.
func (s *Store) Children(root string) ([]SessionInfo, error) {
	return s.sessionsWhere(`root != '' AND root = ?`, root)
}

func tree(db querier, root string) ([]string, error) {
	return collect(db, scanValue[string], `SELECT id FROM sessions WHERE `+inTree, root)
}

// checkRoot fails for a sub-agent, which goes wherever its root goes.
func checkRoot(db querier, id string) error {
	var root string
	switch err := db.QueryRow(`SELECT root FROM sessions WHERE id = ?`, id).Scan(&root); {
	case errors.Is(err, sql.ErrNoRows):
		return noSession(id)
	case err == nil && root != "":
		return fmt.Errorf("Session %s is a sub-agent's, and goes with session %s. Name that one.", id, root)
	default:
		return err
	}
}

// childWaits reports whether a sub-agent below a session waits for the user. One that a crash left waiting does not.
func (s *Store) childWaits(id, root string) (bool, error) {
	open, err := collect(s.db, scanValue[string], `SELECT id FROM sessions WHERE root != '' AND root = ? AND spawner = ? AND `+
		lastOfFrame(event.RunStarted{}.Type())+` > coalesce(`+lastOfFrame(event.RunEnded{}.Type())+`, 0)`, root, id)
	for _, child := range open {
		info := SessionInfo{ID: child, Root: root, State: StateRunning}
		if err := s.lookAtRun(&info); err != nil || info.State == StateNeedsYou {
			return err == nil, err
		}
	}
	return false, err
}

// Trail returns, for an event of a sub-agent, that sub-agent and the event of its root that led there. Any other event leads to itself.
func (s *Store) Trail(id int64) (child string, start int64, err error) {
	// Of several runs of one sub-agent, the one that began nearest is taken.
	err = s.db.QueryRow(`WITH RECURSIVE up (member, spawner, root) AS (
			SELECT id, spawner, root FROM sessions WHERE id = (SELECT session FROM events WHERE id = ?1) AND root != ''
			UNION
			SELECT id, sessions.spawner, sessions.root FROM up JOIN sessions ON id = up.spawner WHERE sessions.root != ''
		)
		SELECT (SELECT session FROM events WHERE id = ?1), events.id FROM up JOIN events ON session = root
		WHERE spawner = root AND type = ?2 AND data ->> 'child' = member ORDER BY abs(events.id - ?1) LIMIT 1`,
		id, event.ChildStarted{}.Type()).Scan(&child, &start)
	if errors.Is(err, sql.ErrNoRows) {
		return "", id, nil
	}
	return child, start, err
}
