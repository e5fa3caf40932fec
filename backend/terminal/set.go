// Package terminal runs the user's shells on pseudo-terminals, and keeps their output and that of background jobs for the window.
package terminal

import (
	"crypto/rand"
	"errors"
	"slices"
	"sync"
)

const (
	maxShells    = 32
	maxEndedJobs = 8
)

// ErrClosed says that there is no such tab, which is usual for a call that was under way when it closed.
var ErrClosed = errors.New("That terminal has been closed.")

// TabState says whether a tab's program runs, and why not.
type TabState string

// The states of a tab.
const (
	TabRunning TabState = "running"
	TabExited  TabState = "exited"
	TabStopped TabState = "stopped"
)

// TerminalTab describes a shell, or a background job.
type TerminalTab struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Job      bool     `json:"job"`
	State    TabState `json:"state"`
	ExitCode int      `json:"exitCode"`
	Columns  int      `json:"columns"`
	Rows     int      `json:"rows"`
}

type tab struct {
	info   TerminalTab // guarded by Set.mu
	dir    string
	output *stream
	stop   func()
	// A job has neither of these.
	console *console
	input   chan []byte
}

// Set is one project's tabs. It is safe for concurrent use.
type Set struct {
	notify  func(id string)
	running sync.WaitGroup

	mu     sync.Mutex
	tabs   []*tab
	closed bool
}

// NewSet returns a set, which must be closed. notify gets the id of a tab that has
// output since Read found none, or "" when the list has changed. It must not call the set.
func NewSet(notify func(id string)) *Set { return &Set{notify: notify} }

// List describes the tabs, oldest first.
func (s *Set) List() []TerminalTab {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := make([]TerminalTab, len(s.tabs))
	for i, t := range s.tabs {
		list[i] = t.info
	}
	return list
}

// Read returns a tab's output from an offset on. A program that is being read waits for its reader.
func (s *Set) Read(id string, offset int64) (Chunk, error) {
	t, err := s.find(id)
	if err != nil {
		return Chunk{}, err
	}
	return t.output.from(offset), nil
}

// Stop ends a tab's program, and keeps the tab.
func (s *Set) Stop(id string) {
	if t, err := s.find(id); err == nil {
		t.end()
	}
}

// Remove ends a tab's program, and forgets the tab.
func (s *Set) Remove(id string) {
	s.Stop(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tabs = slices.DeleteFunc(s.tabs, func(t *tab) bool { return t.info.ID == id })
	s.notify("")
}

// Close ends every program, and waits for them.
func (s *Set) Close() {
	s.mu.Lock()
	tabs := s.tabs
	s.tabs, s.closed = nil, true
	s.mu.Unlock()
	for _, t := range tabs {
		t.end()
	}
	s.running.Wait()
}

func (t *tab) end() {
	t.output.release()
	t.stop()
}

func (s *Set) find(id string) (*tab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.tabs {
		if t.info.ID == id {
			return t, nil
		}
	}
	return nil, ErrClosed
}

// add lists a tab, and runs its program to the end. It needs s.mu.
func (s *Set) add(t *tab, run func() (exitCode int, stopped bool)) {
	id := rand.Text()
	t.info.ID, t.info.State = id, TabRunning
	t.output = newStream(func() { s.notify(id) })
	s.tabs = append(s.tabs, t)
	s.notify("")
	s.running.Go(func() {
		code, stopped := run()
		s.mu.Lock()
		defer s.mu.Unlock()
		t.info.State, t.info.ExitCode = TabExited, code
		if stopped {
			t.info.State = TabStopped
		}
		s.tidy()
		s.notify("")
	})
}

// tidy drops the shells that ended well, and the oldest of the jobs that have ended.
func (s *Set) tidy() {
	endedJobs := 0
	for i, t := range slices.Backward(s.tabs) {
		if t.info.State == TabRunning {
			continue
		}
		if t.info.Job {
			endedJobs++
		}
		if t.info.Job && endedJobs > maxEndedJobs || !t.info.Job && t.info.ExitCode == 0 {
			s.tabs = slices.Delete(s.tabs, i, i+1)
		}
	}
}
