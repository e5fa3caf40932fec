package session

import (
	"context"
	"errors"

	"transom/backend/event"
)

// ErrNotWaiting means that an answer came when nothing was asked, or too late.
var ErrNotWaiting = errors.New("The agent is no longer waiting for that answer. Send it as a message instead.")

type waiter struct {
	wants  event.Type
	answer chan event.Payload
}

// Await records a request to the user, and waits until Settle brings an Answer for that call.
func Await[Answer event.Payload](ctx context.Context, l *Log, callID string, request event.Payload) (answer Answer, err error) {
	settled := make(chan event.Payload, 1)
	err = l.update(func(*State) []event.Payload {
		l.waiting[callID] = waiter{wants: answer.Type(), answer: settled}
		return []event.Payload{request}
	})
	var payload event.Payload
	if err == nil {
		select {
		case payload = <-settled:
		case <-ctx.Done():
		}
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.waiting, callID)
	// An answer that was stored just as ctx ended still counts.
	if len(settled) > 0 {
		payload = <-settled
	}
	answer, answered := payload.(Answer)
	if err == nil && !answered {
		err = ctx.Err()
	}
	return answer, err
}

// Settle records the user's answer and wakes the call that waits for it.
func (l *Log) Settle(callID string, answer event.Payload) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	waiter, found := l.waiting[callID]
	if !found || waiter.wants != answer.Type() {
		return ErrNotWaiting
	}
	if err := l.appendLocked(answer); err != nil {
		return err
	}
	delete(l.waiting, callID)
	waiter.answer <- answer
	return nil
}
