package store

import "path/filepath"

// CacheDir takes what can be made again. It may not exist yet.
func (s *Store) CacheDir() string { return filepath.Join(s.home, "cache") }
