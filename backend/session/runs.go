package session

import (
	"cmp"
	"errors"
	"slices"

	"transom/backend/event"
)

// StartRun opens a run with the steering messages that wait, then message unless it has no text.
func (l *Log) StartRun(message event.UserMessage) error {
	screened := l.screens()
	return l.update(func(state *State) []event.Payload {
		waiting, own := steering(state), event.Payload(message)
		if screened {
			waiting, own = nil, held(message)
		}
		payloads := slices.Concat([]event.Payload{state.Opening()}, state.Telling(), waiting)
		if message.Text != "" {
			payloads = append(payloads, own)
			if state.head != 0 && state.Steps == 0 && len(l.builder.Boundaries()) == 0 {
				// So far it is named after a command such as /init. The old title would do, so a failure is no matter.
				_ = l.store.SuggestTitle(l.id, titleFrom(payloads))
			}
		}
		return payloads
	})
}

// StartQueuedRun opens a run for what was typed during the last one, and reports whether there was any.
func (l *Log) StartQueuedRun() (started bool, err error) {
	screened := l.screens()
	err = l.update(func(state *State) []event.Payload {
		if started = len(state.Queue) > 0; !started {
			return nil
		}
		messages := steering(state)
		if screened {
			messages = promoted(state)
		} else if len(messages) == 0 {
			messages = append(messages, state.Queue[0].delivered())
		}
		return slices.Concat([]event.Payload{state.Opening()}, state.Telling(), messages)
	})
	return started && err == nil, err
}

// DeliverSteering moves the notices and messages that wait for the next step into the history.
func (l *Log) DeliverSteering() error {
	if state := l.State(); len(state.Queue) == 0 || l.screens() {
		return l.update(func(state *State) []event.Payload { return state.Telling() })
	}
	return l.update(func(state *State) []event.Payload { return append(state.Telling(), steering(state)...) })
}

func steering(state *State) (messages []event.Payload) {
	for _, queued := range state.Queue {
		if queued.Delivery == event.DeliverNextStep {
			messages = append(messages, queued.delivered())
		}
	}
	return messages
}

func (q Queued) delivered() event.Payload {
	return event.UserMessage{Text: q.Text, QueuedID: q.ID, Images: q.Images, Mentions: q.Mentions, Expansion: q.Expansion}
}

// Withdraw takes back a queued message.
func (l *Log) Withdraw(queuedID int64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.ContainsFunc(l.state.Queue, func(queued Queued) bool { return queued.ID == queuedID }) {
		return errors.New("That message has already gone to the agent. Send another to correct it.")
	}
	return l.appendLocked(event.MessageWithdrawn{QueuedID: queuedID})
}

// EndRun gives a result to each call that has none, and closes the run.
func (l *Log) EndRun(status event.Status, problem *event.Problem) error {
	return l.update(func(state *State) []event.Payload { return state.ending(status, problem) })
}

func (s *State) ending(status event.Status, problem *event.Problem) []event.Payload {
	payloads := s.abandoned(problem)
	for _, call := range s.openCalls {
		content := "Not run: the run ended before this call began."
		intent := s.callIntents[call.ID]
		if intent.started {
			content = "Interrupted: the run ended during this call. It may have taken effect, so check before you repeat it." + s.resumable(call.ID)
		}
		payloads = append(payloads, event.ToolResult{
			CallID: call.ID, Outcome: event.OutcomeCancelled, Content: content,
			Display: event.Display{Summary: cmp.Or(intent.Summary, "Call to "+call.Name)},
		})
	}
	return append(payloads, event.RunEnded{Status: status, Text: s.LastText, Problem: problem, Usage: s.Usage.Add(s.childUsage)})
}

// Parting returns what leaves a fork idle that begins in the middle of a run. The messages that wait are its origin's.
func (s *State) Parting() (payloads []event.Payload) {
	if !s.Running {
		return nil
	}
	for _, queued := range s.Queue {
		payloads = append(payloads, event.MessageWithdrawn{QueuedID: queued.ID})
	}
	return append(payloads, s.ending(event.StatusCancelled, nil)...)
}
