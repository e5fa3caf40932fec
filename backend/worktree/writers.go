package worktree

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// writersPrefix begins the names of the files that mark this project's writers.
func (s Shelf) writersPrefix() (dir, prefix string) {
	return filepath.Join(s.Home, "locks", "writers"), filepath.Base(s.Folder()) + "-"
}

// Writing tells all processes that a session may write in the project's folder, until done is called or the process dies.
// It only serves a hint, so it does not fail.
func (s Shelf) Writing(session string) (done func()) {
	dir, prefix := s.writersPrefix()
	_ = os.MkdirAll(dir, 0o700)
	mark := flock.New(filepath.Join(dir, prefix+session))
	_ = mark.Lock()
	return func() {
		_ = os.Remove(mark.Path())
		_ = mark.Close()
	}
}

// Writers lists the sessions that are Writing.
func (s Shelf) Writers() (sessions []string) {
	dir, prefix := s.writersPrefix()
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		session, ours := strings.CutPrefix(entry.Name(), prefix)
		if !ours {
			continue
		}
		probe := flock.New(filepath.Join(dir, entry.Name()), flock.SetFlag(os.O_RDONLY))
		if free, err := probe.TryRLock(); !free && err == nil {
			sessions = append(sessions, session)
		}
		_ = probe.Close()
	}
	return sessions
}
