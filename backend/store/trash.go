package store

// Trash lists a project's sessions in the trash.
func (s *Store) Trash(string) ([]SessionInfo, error) { return []SessionInfo{}, nil }
