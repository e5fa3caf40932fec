package engine

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"transom/backend/agent"
	"transom/backend/config"
)

// crew is what a run and all the sub-agents below it share.
type crew struct {
	// places are given out in the order asked for.
	places func() *semaphore.Weighted
	// spawned counts the sub-agents that models have started.
	spawned atomic.Int64
}

// enlist gives a run that begins its meter and its place. A child that was sent on an errand keeps them to the end.
func (e *Engine) enlist(active *run) {
	if active.errand != nil {
		if parent := active.errand.parent; active.meter == nil {
			active.meter, active.place = parent.meter.Below(), &place{crew: parent.place.crew}
		}
		return
	}
	id := active.log.ID()
	active.ruleFiles.Store(nil)
	active.meter, active.place = &agent.Meter{}, &place{crew: &crew{places: sync.OnceValue(func() *semaphore.Weighted {
		size := 1
		if values, err := e.settings(id); err == nil { // or else each child fails with that error
			size = config.AgentsMaxParallel.In(values)
		}
		return semaphore.NewWeighted(int64(size))
	})}}
	if active.log.State().Role != nil {
		active.meter = active.meter.Below()
	}
}

// place is a child's turn to work. The run at the top takes none.
type place struct {
	crew *crew

	mu           sync.Mutex
	wanted, held bool
	// lent counts the children that it waits for.
	lent int
}

func (p *place) take(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	err := p.crew.places().Acquire(ctx, 1)
	p.wanted, p.held = err == nil, err == nil
	return err
}

func (p *place) leave() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.wanted = false
	p.release()
}

func (p *place) release() {
	if p.held {
		p.crew.places().Release(1)
		p.held = false
	}
}

// lend frees the place of a parent while it waits, or a full house of parents would wait for ever.
func (p *place) lend(ctx context.Context) (takeBack func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lent++
	p.release()
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.lent--; p.lent == 0 && p.wanted {
			p.held = p.crew.places().Acquire(ctx, 1) == nil
		}
	}
}
