package service

import (
	"slices"
	"sync"
	"time"

	"transom/backend/event"
)

// deltaInterval is two frames. WebKit runs every waiting push before it paints, so one for each token would starve it of frames.
const deltaInterval = 33 * time.Millisecond

// pacer joins the deltas that come close together, and keeps all pushes in order.
type pacer struct {
	send func(Push)

	mu      sync.Mutex
	resting bool
	waiting []event.Delta
}

func (p *pacer) push(message Push) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case message.Kind != PushDelta:
		p.flush()
		p.send(message)
	case p.resting:
		p.hold(*message.Delta)
	default:
		p.send(message)
		p.rest()
	}
}

func (p *pacer) hold(delta event.Delta) {
	for i, held := range slices.Backward(p.waiting) {
		if held.Session != delta.Session || held.CallID != delta.CallID {
			continue
		}
		if held.Kind != delta.Kind || delta.Kind == event.DeltaCall {
			break
		}
		if delta.Kind != event.DeltaProgress { // which replaces what was said before
			delta.Text = held.Text + delta.Text
		}
		p.waiting[i] = delta
		return
	}
	p.waiting = append(p.waiting, delta)
}

func (p *pacer) flush() {
	for _, delta := range p.waiting {
		p.send(Push{Kind: PushDelta, Delta: &delta})
	}
	p.waiting = nil
}

func (p *pacer) rest() {
	p.resting = true
	time.AfterFunc(deltaInterval, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.resting = false; len(p.waiting) > 0 {
			p.flush()
			p.rest()
		}
	})
}
