package engine

import (
	"context"
	"sync"
	"time"
)

// chores are work in the background that no run waits for. They end with the engine.
type chores struct {
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	running sync.WaitGroup
	// waits has the session of each *context.CancelFunc that ends a wait for a server.
	waits sync.Map
}

func newChores() *chores {
	c := new(chores)
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

func (c *chores) start(work func(context.Context) error) *background[error] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return inBackground(c.ctx.Err)
	}
	c.running.Add(1)
	return inBackground(func() error {
		defer c.running.Done()
		return work(c.ctx)
	})
}

// waitFor bounds a wait that comes before a session's run. Stopping the session ends it too.
func (c *chores) waitFor(id string, patience time.Duration) (_ context.Context, done func()) {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	c.waits.Store(&cancel, id)
	return ctx, func() {
		c.waits.Delete(&cancel)
		cancel()
	}
}

func (c *chores) stopWaits(id string) {
	for key, session := range c.waits.Range {
		if cancel, _ := key.(*context.CancelFunc); session == id {
			(*cancel)()
		}
	}
}

func (c *chores) close() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.running.Wait()
}
