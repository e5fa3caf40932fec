package ipc

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"
	"time"
)

const (
	// patience covers a window that is closing, and still has its project while it stops what runs.
	patience = 15 * time.Second
	retry    = 25 * time.Millisecond
)

// ErrRaised means that the project is open in another window, which has come to the front.
var ErrRaised = errors.New("That folder is open in another window.")

// ErrNoAnswer means that the project's window is there, but stuck.
var ErrNoAnswer = errors.New("That folder is open in a window that does not answer. End that transom-desktop, and try again.")

type raise struct{ Session string }

func projectName(root string) string {
	if runtime.GOOS != "linux" {
		root = strings.ToLower(root)
	}
	return "project " + root
}

// Claim makes this process the window of a project, or raises the one that is, on a session if one is given.
// Until the claim is closed, show is called for each who comes later, and reports false if this window is closing.
func (p Place) Claim(root, session string, show func(session string) bool) (io.Closer, error) {
	for giveUp := time.Now().Add(patience); time.Now().Before(giveUp); time.Sleep(retry) {
		listener, err := p.Listen(projectName(root))
		switch {
		case err == nil:
			go listener.Serve(func(conn net.Conn) {
				var request raise
				if json.NewDecoder(conn).Decode(&request) == nil {
					_ = json.NewEncoder(conn).Encode(show(request.Session)) // whoever asked has gone
				}
			})
			return listener, nil
		case !errors.Is(err, ErrTaken):
			return nil, fmt.Errorf("claim %s: %w", root, err)
		case p.Raise(root, session):
			return nil, ErrRaised
		}
	}
	return nil, ErrNoAnswer
}

// Raise reports whether the project has a window, which has then come to the front.
func (p Place) Raise(root, session string) (raised bool) {
	conn, err := p.Dial(projectName(root))
	if err != nil {
		return false
	}
	defer conn.Close()
	return conn.SetDeadline(time.Now().Add(patience)) == nil &&
		json.NewEncoder(conn).Encode(raise{session}) == nil &&
		json.NewDecoder(conn).Decode(&raised) == nil && raised
}
