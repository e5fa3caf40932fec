package scripted

import (
	"context"
	"slices"
	"sync"
)

// holds pairs each release with one held reply, whichever comes first.
type holds struct {
	mu      sync.Mutex
	waiting []chan struct{}
	spare   int
}

func (h *holds) release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.waiting) == 0 {
		h.spare++
		return
	}
	close(h.waiting[0])
	h.waiting = h.waiting[1:]
}

func (h *holds) wait(ctx context.Context) {
	released := make(chan struct{})
	h.mu.Lock()
	if h.spare > 0 {
		h.spare--
		close(released)
	} else {
		h.waiting = append(h.waiting, released)
	}
	h.mu.Unlock()

	select {
	case <-released:
	case <-ctx.Done():
		h.mu.Lock()
		defer h.mu.Unlock()
		h.waiting = slices.DeleteFunc(h.waiting, func(c chan struct{}) bool { return c == released })
	}
}
