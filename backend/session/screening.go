package session

import (
	"slices"

	"transom/backend/event"
)

// screens reports whether messages must wait in the queue until Deliver.
func (l *Log) screens() bool { return l.Screened != nil && l.Screened(l.State()) }

// Deliver moves a queued message into the history, and reports whether it was still waiting. The notes follow it.
func (l *Log) Deliver(message Queued, notes ...event.Payload) (delivered bool, err error) {
	err = l.update(func(state *State) []event.Payload {
		if delivered = slices.ContainsFunc(state.Queue, func(queued Queued) bool { return queued.ID == message.ID }); !delivered {
			return nil
		}
		return slices.Concat(state.Telling(), []event.Payload{message.delivered()}, notes)
	})
	return delivered && err == nil, err
}

func held(message event.UserMessage) event.Payload {
	return event.MessageQueued{Text: message.Text, Delivery: event.DeliverNextStep, Images: message.Images, Mentions: message.Mentions, Expansion: message.Expansion}
}

// promoted makes the queue's first message wait for the next step, unless one already does.
func promoted(state *State) []event.Payload {
	if len(steering(state)) > 0 {
		return nil
	}
	first := state.Queue[0]
	first.Delivery = event.DeliverNextStep
	return []event.Payload{event.MessageWithdrawn{QueuedID: first.ID}, first.MessageQueued}
}
