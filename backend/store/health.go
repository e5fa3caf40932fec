package store

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
)

// Health is the database's format and size.
type Health struct {
	Format int
	Bytes  int64
}

// Check runs SQLite's quick check, and tries a write.
func (s *Store) Check() (health Health, err error) {
	var verdict string
	if err := s.db.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil || verdict != "ok" {
		return health, fmt.Errorf("it is damaged (%w)", cmp.Or(err, errors.New(verdict)))
	}
	err = s.db.QueryRow(`SELECT (SELECT max(version_id) FROM goose_db_version), page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&health.Format, &health.Bytes)
	if err != nil {
		return health, err
	}
	err = s.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR REPLACE INTO preferences (kind, owner, key, value) VALUES ('check', '', '', ''); DELETE FROM preferences WHERE kind = 'check'`)
		return err
	})
	if err != nil {
		return health, fmt.Errorf("it can't be written (%w)", err)
	}
	return health, nil
}
