package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
)

// purgedTitle stands for a deleted session where its forks still show its past.
const purgedTitle = "A deleted session"

// CheckTrashed fails unless a session is in the trash.
func (s *Store) CheckTrashed(id string) error { return checkTrashed(s.db, id) }

func checkTrashed(db querier, id string) error {
	if err := checkRoot(db, id); err != nil {
		return err
	}
	var trashed bool
	err := db.QueryRow(`SELECT trashed != 0 FROM sessions WHERE id = ? AND NOT purged`, id).Scan(&trashed)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return noSession(id)
	case err == nil && !trashed:
		return fmt.Errorf("Session %s is not in the trash. Delete it first, with `transom sessions delete %[1]s`.", id)
	}
	return err
}

// DeleteSession deletes a session of the trash and its sub-agents for good, but for the past that forks share. Sweep then frees what its events named.
func (s *Store) DeleteSession(id string) error {
	unlock, err := s.LockSession(id)
	if err != nil {
		return err
	}
	var members []string
	err = s.transactWiping(func(tx *sql.Tx) (err error) {
		if err := checkTrashed(tx, id); err != nil {
			return err
		}
		if members, err = tree(tx, id); err != nil {
			return err
		}
		for _, member := range members {
			if _, err := tx.Exec(`DELETE FROM preferences WHERE owner = ?1 OR kind = ?2 AND key LIKE '%.' || ?1`, member, WindowState); err != nil {
				return err
			}
		}
		if _, err := tx.Exec(`UPDATE sessions SET purged = 1, title = ?2 WHERE `+inTree, id, purgedTitle); err != nil {
			return err
		}
		return trimLine(tx, id)
	})
	unlock()
	if err != nil {
		return err
	}
	for _, member := range members {
		_ = os.Remove(s.lockFile(member)) // it is empty
	}
	return nil
}

// trimLine cuts a purged session back to its last fork. With none it goes, and so may a purged origin that stayed for its sake.
func trimLine(tx *sql.Tx, id string) error {
	var origin string
	var shared int64
	err := tx.QueryRow(`SELECT origin, (SELECT coalesce(max((SELECT min(parent) FROM events WHERE session = fork.id)), 0)
		FROM sessions AS fork WHERE fork.origin = ?1) FROM sessions WHERE id = ?1 AND purged`, id).Scan(&origin, &shared)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	if err == nil {
		err = trimTree(tx, id, shared)
	}
	if err != nil || shared != 0 {
		return err
	}
	return trimLine(tx, origin)
}

// trimTree leaves what a session and its sub-agents had done by the event last, since ids grow with time. One that is left with nothing goes.
func trimTree(tx *sql.Tx, root string, last int64) error {
	members, err := tree(tx, root)
	if err != nil {
		return err
	}
	const isEmpty = ` AND NOT EXISTS (SELECT 1 FROM events WHERE session = ?1)`
	for _, member := range members {
		if err := deleteEventsAfter(tx, member, last); err != nil {
			return err
		}
		if _, err := tx.Exec(`DELETE FROM indexed_sessions WHERE session = ?1`+isEmpty, member); err != nil {
			return err
		}
		if _, err := tx.Exec(`DELETE FROM sessions WHERE id = ?1`+isEmpty, member); err != nil {
			return err
		}
	}
	return nil
}

func deleteEventsAfter(tx *sql.Tx, session string, last int64) error {
	var used int64
	if err := tx.QueryRow(`SELECT max(touched, (SELECT coalesce(max(time), 0) FROM events WHERE session = ?1)) FROM sessions WHERE id = ?1`, session).Scan(&used); err != nil {
		return err
	}
	// The session's own entry has a sweep run even if its events name nothing.
	named := references{{kindSession, session}: true}
	if err := named.read(tx, `session = ? AND id > ?`, session, last); err != nil {
		return err
	}
	for thing := range named {
		if err := leave(tx, thing, used); err != nil {
			return err
		}
	}
	if err := unindexAfter(tx, session, last); err != nil {
		return err
	}
	_, err := tx.Exec(`DELETE FROM events WHERE session = ? AND id > ?`, session, last)
	return err
}

// LeaveBlobs has the next sweep free the blobs that some JSON names, unless something else does.
func (s *Store) LeaveBlobs(names []byte) error {
	named := references{}
	named.addBlobs(names)
	return s.transact(func(tx *sql.Tx) (err error) {
		for thing := range named {
			err = errors.Join(err, leave(tx, thing, 0))
		}
		return err
	})
}

func leave(tx *sql.Tx, thing reference, used int64) error {
	_, err := tx.Exec(`INSERT INTO leftovers VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET used = max(used, ?3)`, thing.kind, thing.name, used)
	return err
}

// transactWiping overwrites what work deletes with zeros.
func (s *Store) transactWiping(work func(*sql.Tx) error) error {
	return s.transact(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`PRAGMA secure_delete = ON`); err != nil {
			return err
		}
		defer func() { _, _ = tx.Exec(`PRAGMA secure_delete = OFF`) }()
		return work(tx)
	})
}
