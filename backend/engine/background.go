package engine

import (
	"context"
	"time"
)

// background is an answer that is being worked out, which a step need not wait for.
type background[Value any] struct {
	done  chan struct{}
	value Value
}

func inBackground[Value any](work func() Value) *background[Value] {
	b := &background[Value]{done: make(chan struct{})}
	go func() {
		defer close(b.done)
		b.value = work()
	}()
	return b
}

// within returns the answer if it comes in time.
func (b *background[Value]) within(ctx context.Context, patience time.Duration) (value Value, ready bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case <-b.done:
	case <-ctx.Done():
	}
	select {
	case <-b.done:
		return b.value, true
	default:
		return value, false
	}
}
