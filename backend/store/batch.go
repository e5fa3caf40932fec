package store

import "database/sql"

// PutBlobs is PutBlob for many contents, in one transaction.
func (s *Store) PutBlobs(contents [][]byte) error {
	if len(contents) == 0 {
		return nil
	}
	return s.transact(func(tx *sql.Tx) error {
		for _, content := range contents {
			if _, err := putBlob(tx, content); err != nil {
				return err
			}
		}
		return nil
	})
}
