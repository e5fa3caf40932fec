package terminal

import "transom/backend/shell"

// Follow gives a background job a tab, which takes no input.
func (s *Set) Follow(job *shell.Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	t := &tab{info: TerminalTab{Title: job.Command.Title(), Job: true}, dir: job.Command.Dir, stop: job.Interrupt}
	s.add(t, func() (int, bool) { return job.Follow(t.output) })
}
