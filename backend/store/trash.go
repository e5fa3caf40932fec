package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"
)

// TrashDays is how long a session stays in the trash.
const TrashDays = 30

var errStillRunning = errors.New("This session is running. Stop it or wait for it, and then delete it.")

// Trash lists a project's sessions in the trash, the latest to get there first.
func (s *Store) Trash(dir string) ([]SessionInfo, error) {
	all, err := s.sessionsWhere(`project = ? AND root = '' AND trashed AND NOT purged`, dir)
	slices.SortStableFunc(all, func(a, b SessionInfo) int { return b.Trashed.Compare(*a.Trashed) })
	return all, err
}

// Overdue returns the ids of the sessions, of any project, whose time in the trash is up.
func (s *Store) Overdue() ([]string, error) {
	return collect(s.db, scanValue[string], `SELECT id FROM sessions WHERE trashed BETWEEN 1 AND ? AND root = '' AND NOT purged`, daysAgo(TrashDays))
}

func daysAgo(days int) int64 {
	return time.Now().Add(-time.Duration(days) * 24 * time.Hour).UnixMilli()
}

// TrashSession moves a session that is not running to the trash, with its sub-agents.
func (s *Store) TrashSession(id string) error {
	if _, err := s.FindSession(id); err != nil {
		return err
	}
	unlock, err := s.LockSession(id)
	if errors.Is(err, ErrBusy) {
		return errStillRunning
	}
	if err != nil {
		return err
	}
	defer unlock()
	children, err := s.Children(id)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(children, func(child SessionInfo) bool { return child.State == StateRunning }) {
		return errStillRunning
	}
	return s.changeTree(id, `trashed = iif(trashed, trashed, ?2)`, time.Now().UnixMilli())
}

// RestoreSession takes a session out of the trash, and counts as use of it.
func (s *Store) RestoreSession(id string) error {
	return s.changeTree(id, `trashed = 0, expired = 0, touched = ?2`, time.Now().UnixMilli())
}

// CheckOpen fails for a session that is in the trash, or that is gone although it is known to have existed.
func (s *Store) CheckOpen(id string, existed bool) error {
	var trashed, purged bool
	// A sub-agent is restored with its root.
	err := s.db.QueryRow(`SELECT iif(root = '', id, root), trashed != 0, purged FROM sessions WHERE id = ?`, id).Scan(&id, &trashed, &purged)
	if errors.Is(err, sql.ErrNoRows) {
		purged, err = existed, nil
	}
	switch {
	case purged:
		return fmt.Errorf("Session %s has been deleted for good. Start a new one.", id)
	case trashed:
		return fmt.Errorf("Session %s is in the trash. Restore it first, in the window or with `transom sessions restore %[1]s`.", id)
	}
	return err
}
