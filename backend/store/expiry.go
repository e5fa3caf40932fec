package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// tenure is what decides whether a session outside the trash expires.
type tenure struct {
	id, dir, origin string
	used            int64
	pinned, trashed bool
}

// Expire moves the sessions to the trash that have not been used for their project's days, and returns them. It spares
// those that are pinned, running or named by spare, and the ancestors of all that stay. For 0 days, a project keeps all.
func (s *Store) Expire(days func(dir string) int, spare func(id string) bool) ([]SessionInfo, error) {
	limits := map[string]int{}
	isDue := func(t tenure) bool {
		if t.pinned || t.trashed || t.used > daysAgo(1) {
			return false
		}
		if _, known := limits[t.dir]; !known {
			limits[t.dir] = days(t.dir)
		}
		return limits[t.dir] > 0 && t.used <= daysAgo(limits[t.dir]) && !spare(t.id)
	}
	all, err := tenures(s.db)
	if err != nil {
		return nil, err
	}
	candidates := map[string]int64{}
	for _, t := range expiring(all, isDue) {
		if !isLocked(s.lockFile(t.id)) {
			candidates[t.id] = t.used
		}
	}
	if len(candidates) == 0 {
		return []SessionInfo{}, nil
	}
	var expired []string
	err = s.transact(func(tx *sql.Tx) error {
		// A message, a pin or a fork may have come meanwhile.
		all, err := tenures(tx)
		for _, t := range expiring(all, func(t tenure) bool { return candidates[t.id] == t.used && !t.pinned && !t.trashed }) {
			_, failure := tx.Exec(`UPDATE sessions SET trashed = ?2, expired = 1 WHERE `+inTree, t.id, time.Now().UnixMilli())
			expired, err = append(expired, t.id), errors.Join(err, failure)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.sessionsAmong(expired)
}

func (s *Store) sessionsAmong(ids []string) ([]SessionInfo, error) {
	list, err := json.Marshal(ids)
	if err != nil {
		return nil, err
	}
	return s.sessionsWhere(`sessions.id IN (SELECT value FROM json_each(?))`, string(list))
}

func tenures(db querier) (map[string]tenure, error) {
	all := map[string]tenure{}
	_, err := collect(db, func(rows *sql.Rows) (t tenure, err error) {
		err = rows.Scan(&t.id, &t.dir, &t.origin, &t.used, &t.pinned, &t.trashed)
		all[t.id] = t
		return t, err
	}, `SELECT sessions.id, project, origin, max(touched, last.time), pinned, trashed != 0 FROM sessions CROSS JOIN events AS last ON last.id = `+lastEvent+` WHERE root = ''`)
	return all, err
}

// expiring returns the sessions that are due and have no descendant that stays.
func expiring(all map[string]tenure, isDue func(tenure) bool) (due []tenure) {
	needed := map[string]bool{"": true}
	for _, t := range all {
		if t.trashed || isDue(t) {
			continue
		}
		for id := t.id; !needed[id]; id = all[id].origin {
			needed[id] = true
		}
	}
	for _, t := range all {
		if !t.trashed && !needed[t.id] {
			due = append(due, t)
		}
	}
	return due
}
