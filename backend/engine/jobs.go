package engine

import "transom/backend/shell"

// OnJob has started told of each background job that the agent begins. It is called as a listener is.
func (e *Engine) OnJob(started func(*shell.Job)) {
	e.sides.mu.Lock()
	defer e.sides.mu.Unlock()
	e.sides.onJob = started
	e.shell.OnJob(started)
}
