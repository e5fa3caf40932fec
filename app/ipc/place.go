// Package ipc lets one user's windows and tray find each other, over local sockets.
package ipc

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// longestSocketPath is that of macOS; Linux and Windows allow four bytes more.
const longestSocketPath = 103

// ErrTaken means that a living process has the name.
var ErrTaken = errors.New("another process has that name")

// Place is where the processes with the same data folder and display meet.
type Place struct{ locks, sockets, scope string }

// At returns the place for a data folder. Only the user can enter it.
func At(home string, getenv func(string) string) (Place, error) {
	locks, err := filepath.Abs(filepath.Join(home, "run"))
	if err == nil {
		err = makePrivate(locks)
	}
	if err == nil {
		locks, err = filepath.EvalSymlinks(locks)
	}
	if err != nil {
		return Place{}, err
	}
	// A window on another display is of no use to whoever sits at this one.
	display := cmp.Or(strings.TrimSuffix(getenv("DISPLAY"), ".0"), getenv("WAYLAND_DISPLAY"))
	place := Place{locks: locks, sockets: locks, scope: locks + "\x00" + display}
	if len(place.socket("")) > longestSocketPath {
		place.sockets = shortFolder()
		err = makePrivate(place.sockets)
	}
	return place, err
}

func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Lstat(dir)
	if err == nil && (!info.IsDir() || !isPrivate(info)) {
		err = fmt.Errorf("%s is not a folder that you alone can use; remove it", dir)
	}
	return err
}

func (p Place) file(name string) string {
	sum := sha256.Sum256([]byte(p.scope + "\x00" + name))
	return fmt.Sprintf("%x", sum[:8])
}

func (p Place) socket(name string) string { return filepath.Join(p.sockets, p.file(name)+".sock") }

// Listener has a name until it is closed or its process dies.
type Listener struct {
	net.Listener
	lock *flock.Flock
}

// Listen takes a name, or fails with ErrTaken.
func (p Place) Listen(name string) (*Listener, error) {
	lock := flock.New(filepath.Join(p.locks, p.file(name)+".lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, cmp.Or(err, ErrTaken)
	}
	// With the lock in hand, a socket that is there was left by a crash.
	if err := os.Remove(p.socket(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Join(err, lock.Close())
	}
	listener, err := net.Listen("unix", p.socket(name))
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return &Listener{listener, lock}, nil
}

// Serve gives each connection a goroutine, until the listener is closed.
func (l *Listener) Serve(handle func(net.Conn)) {
	for {
		conn, err := l.Accept()
		if err != nil {
			return
		}
		go func() {
			defer conn.Close()
			handle(conn)
		}()
	}
}

// Close removes the socket and gives up the name.
func (l *Listener) Close() error { return errors.Join(l.Listener.Close(), l.lock.Close()) }

// Dial connects to the process that has a name.
func (p Place) Dial(name string) (net.Conn, error) { return net.Dial("unix", p.socket(name)) }
