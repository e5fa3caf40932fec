package store

import (
	"cmp"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"transom/backend/event"
)

// Sessions lists a project's sessions outside the trash, the most recently active first.
func (s *Store) Sessions(dir string) ([]SessionInfo, error) {
	return s.sessionsWhere(`project = ? AND root = '' AND NOT trashed`, dir)
}

// FindSession finds a session, also in the trash, by its id or by a beginning of it that no other shares.
func (s *Store) FindSession(id string) (SessionInfo, error) {
	found, err := s.sessionsWhere(`?1 != '' AND sessions.id >= ?1 AND sessions.id < ?1 || '~' AND NOT purged`, strings.ToLower(strings.TrimSpace(id)))
	switch {
	case err != nil:
		return SessionInfo{}, err
	case len(found) == 0:
		return SessionInfo{}, noSession(id)
	case len(found) > 1:
		return SessionInfo{}, fmt.Errorf("%d sessions begin with %q. Give more of the id.", len(found), id)
	}
	return found[0], nil
}

// Titles returns the title of each session that works in a folder, sub-agents too, by its id.
func (s *Store) Titles(dir string) (map[string]string, error) {
	titles := map[string]string{}
	_, err := collect(s.db, func(rows *sql.Rows) (id string, err error) {
		var title string
		err = rows.Scan(&id, &title)
		titles[id] = title
		return id, err
	}, `SELECT id, title FROM sessions WHERE dir = ?`, dir)
	return titles, err
}

// lastEvent is the id of the last event of the row of sessions.
const lastEvent = `(SELECT id FROM events WHERE session = sessions.id ORDER BY parent DESC LIMIT 1)`

func lastOfFrame(kind event.Type) string {
	return `(SELECT max(id) FROM events INDEXED BY events_of_frame WHERE session = sessions.id AND type = '` + string(kind) + `')`
}

func (s *Store) sessionsWhere(condition string, arguments ...any) ([]SessionInfo, error) {
	all, err := collect(s.db, scanSession, `SELECT sessions.id, project, iif(dir = project, '', dir), spawner, root, title, created, last.time, named, pinned, origin, fork_step, trashed, expired,
			coalesce((SELECT data ->> 'step' FROM events WHERE id = `+lastOfFrame(event.RequestSent{}.Type())+`), fork_step),
			CASE WHEN `+lastOfFrame(event.RunStarted{}.Type())+` > coalesce(ended.id, 0) THEN 'running'
				WHEN ended.data ->> 'status' = 'error' OR ended.data ->> '$.problem.code' = 'interrupted' THEN 'failed'
				WHEN ended.data ->> 'status' IN ('needs_input', 'limit') THEN 'needs_you' ELSE 'idle' END
		FROM sessions CROSS JOIN events AS last ON last.id = `+lastEvent+`
		LEFT JOIN events AS ended ON ended.id = `+lastOfFrame(event.RunEnded{}.Type())+`
		WHERE `+condition+` ORDER BY last.id DESC`, arguments...)
	for i := 0; i < len(all) && err == nil; i++ {
		if all[i].State == StateRunning {
			err = s.lookAtRun(&all[i])
		}
	}
	return all, err
}

func scanSession(rows *sql.Rows) (info SessionInfo, err error) {
	var created, updated, trashed int64
	err = rows.Scan(&info.ID, &info.Dir, &info.Worktree, &info.Parent, &info.Root, &info.Title, &created, &updated, &info.Named, &info.Pinned, &info.ForkedFrom, &info.ForkStep,
		&trashed, &info.Expired, &info.Steps, &info.State)
	info.Created, info.Updated = timeOf(created), timeOf(updated)
	if trashed != 0 {
		info.Trashed, info.Purges = new(timeOf(trashed)), new(timeOf(trashed).Add(TrashDays*24*time.Hour))
	}
	return info, err
}

// lookAtRun settles the state of a session whose run has begun and not ended.
func (s *Store) lookAtRun(info *SessionInfo) error {
	_, here := s.driven.Load(info.ID)
	if info.Elsewhere = !here && isLocked(s.lockFile(info.ID)); !here && !info.Elsewhere {
		// It may have ended since it was listed.
		open, err := s.hasOpenRun(info.ID)
		if info.State = StateIdle; open {
			info.State = StateFailed
		}
		return err
	}
	// Whatever else bears a call's id after the question means that the wait is over.
	var waits bool
	err := s.db.QueryRow(`WITH step AS (
			SELECT type, data ->> 'callId' AS call, max(id) FROM events WHERE session = ?1 AND parent >=
				(SELECT max(coalesce(`+lastOfFrame(event.RequestSent{}.Type())+`, 0), `+lastOfFrame(event.RunStarted{}.Type())+`) FROM sessions WHERE id = ?1)
			GROUP BY call
		) SELECT EXISTS (SELECT 1 FROM step WHERE type IN (?2, ?3))`,
		info.ID, event.PermissionRequested{}.Type(), event.QuestionAsked{}.Type()).Scan(&waits)
	if err == nil && !waits {
		waits, err = s.childWaits(info.ID, cmp.Or(info.Root, info.ID))
	}
	if waits {
		info.State = StateNeedsYou
	}
	return err
}
