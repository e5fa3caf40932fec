package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// ErrBusy means that another process is driving the session.
var ErrBusy = errors.New("Another Transom process is running this session. Wait for it, stop it there, or go on in a copy with `transom run --fork`.")

// workPrefix begins the name of a file that is locked while a session is. The time at which that began follows.
const workPrefix = "since-"

func (s *Store) lockFile(name string) string { return filepath.Join(s.home, "locks", name) }

// LockSession makes this process the session's only driver, or fails with ErrBusy. The system drops
// the lock when the process dies. Until then, no sweep frees anything that was stored after this call.
func (s *Store) LockSession(id string) (unlock func(), err error) {
	if len(id) != sessionIDLength || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") != "" {
		return nil, fmt.Errorf("%q is not a session id. `transom sessions` lists them.", id)
	}
	lock, err := s.tryLock(id)
	if err != nil {
		return nil, err
	}
	work := flock.New(s.lockFile(fmt.Sprint(workPrefix, time.Now().UnixMilli(), "-", rand.Text())))
	s.driven.Store(id, true)
	unlock = func() {
		_ = work.Close()
		_ = os.Remove(work.Path()) // or else a sweep does
		s.driven.Delete(id)
		_ = lock.Close()
	}
	if err := work.Lock(); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// tryLock outwaits a list, which takes a lock for an instant to see whether it is free.
func (s *Store) tryLock(id string) (*flock.Flock, error) {
	const tries, pause = 4, 5 * time.Millisecond
	lock := flock.New(s.lockFile(id))
	for range tries {
		if locked, err := lock.TryLock(); locked || err != nil {
			return lock, err
		}
		time.Sleep(pause)
	}
	return nil, ErrBusy
}

func isLocked(file string) bool {
	probe := flock.New(file, flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	free, err := probe.TryRLock()
	return !free && !errors.Is(err, os.ErrNotExist)
}

// workBegan returns when the oldest lock that is held on any session was taken, or else now.
func (s *Store) workBegan() (int64, error) {
	now := time.Now()
	oldest := now.UnixMilli()
	files, err := os.ReadDir(s.lockFile(""))
	for _, file := range files {
		rest, isWork := strings.CutPrefix(file.Name(), workPrefix)
		digits, _, _ := strings.Cut(rest, "-")
		since, err := strconv.ParseInt(digits, 10, 64)
		switch {
		case !isWork || err != nil:
		case isLocked(s.lockFile(file.Name())):
			oldest = min(oldest, since)
		case now.Sub(timeOf(since)) > time.Minute: // a younger one may be about to be locked
			_ = os.Remove(s.lockFile(file.Name()))
		}
	}
	return oldest, err
}
