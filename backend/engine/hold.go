package engine

// hold runs slow work on a session's log without the engine's lock, which the caller has. Only that session waits meanwhile.
func (e *Engine) hold(id string, work func() error) error {
	e.held[id] = true
	e.mu.Unlock()
	defer func() {
		e.mu.Lock()
		delete(e.held, id)
		e.released.Broadcast()
	}()
	return work()
}

// awaitRelease lets go of the engine's lock for as long as the session is held.
func (e *Engine) awaitRelease(id string) {
	for e.held[id] {
		e.released.Wait()
	}
}
