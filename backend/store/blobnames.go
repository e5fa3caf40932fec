package store

// BlobBeginning returns the content of the blob whose hash begins so, or fails with sql.ErrNoRows.
func (s *Store) BlobBeginning(prefix string) ([]byte, error) {
	var hash string
	if err := s.db.QueryRow(`SELECT hash FROM blobs WHERE hash >= ?1 AND hash < ?1 || 'g'`, prefix).Scan(&hash); err != nil {
		return nil, err
	}
	return s.Blob(hash)
}
