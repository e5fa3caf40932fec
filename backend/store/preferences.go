package store

import (
	"database/sql"
	"time"
)

const maxRecentProjects = 10

// Shelf is one set of named values, such as a project's settings.
type Shelf struct {
	Kind string
	// Owner is a project's folder, a session's id, or empty for the user.
	Owner string
}

// Preferences returns all values on a shelf.
func (s *Store) Preferences(shelf Shelf) (map[string]string, error) { return preferences(s.db, shelf) }

func preferences(db querier, shelf Shelf) (map[string]string, error) {
	values := map[string]string{}
	_, err := collect(db, func(rows *sql.Rows) (key string, err error) {
		var value string
		err = rows.Scan(&key, &value)
		values[key] = value
		return key, err
	}, `SELECT key, value FROM preferences WHERE kind = ? AND owner = ?`, shelf.Kind, shelf.Owner)
	return values, err
}

// SetPreference adds or replaces a value.
func (s *Store) SetPreference(shelf Shelf, key, value string) error {
	_, err := s.db.Exec(`INSERT OR REPLACE INTO preferences (kind, owner, key, value) VALUES (?, ?, ?, ?)`, shelf.Kind, shelf.Owner, key, value)
	return err
}

// DeletePreference removes a value, if it is there.
func (s *Store) DeletePreference(shelf Shelf, key string) error {
	_, err := s.db.Exec(`DELETE FROM preferences WHERE kind = ? AND owner = ? AND key = ?`, shelf.Kind, shelf.Owner, key)
	return err
}

// TouchProject puts a folder first among the recent projects.
func (s *Store) TouchProject(dir string) error {
	_, err := s.db.Exec(`INSERT OR REPLACE INTO projects (dir, opened) VALUES (?, ?)`, dir, time.Now().UnixMilli())
	return err
}

// RecentProjects lists the folders opened last, newest first.
func (s *Store) RecentProjects() ([]string, error) {
	return collect(s.db, func(rows *sql.Rows) (dir string, err error) {
		err = rows.Scan(&dir)
		return dir, err
	}, `SELECT dir FROM projects ORDER BY opened DESC, rowid DESC LIMIT ?`, maxRecentProjects)
}
