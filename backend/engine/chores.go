package engine

import (
	"context"
	"sync"
)

// chores are work in the background that no run waits for. They end with the engine.
type chores struct {
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	running sync.WaitGroup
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

func (c *chores) close() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.running.Wait()
}
