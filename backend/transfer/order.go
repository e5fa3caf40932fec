package transfer

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"transom/backend/event"
	"transom/backend/prompt"
)

// order holds an export's events to what the code that reads a log takes for granted.
type order struct {
	last  event.Event
	steps int
	// calls has every call's id, and unanswered those of the last reply that have no result.
	calls      map[string]bool
	unanswered []event.ToolCall
	queued     map[int64]bool
	// running and compacting say that a run is open, and that a /compact waits.
	running, compacting bool
	work
}

func (o *order) check(e event.Event) error {
	_, begins := e.Data.(event.SessionStarted)
	switch {
	case e.ID <= o.last.ID:
		return errors.New("its event is out of order")
	case o.last.ID == 0 && !begins:
		return errors.New("a session must begin with session_started")
	case e.Time.Year() < 1970 || e.Time.Year() > 9000:
		return errors.New("its event has no possible time")
	}
	o.last = e
	switch data := e.Data.(type) {
	case event.RequestSent:
		if o.steps++; data.Step != o.steps {
			return fmt.Errorf("it has step %d where step %d belongs", data.Step, o.steps)
		}
		o.compacting = o.compacting && data.Summary == nil
	case event.AssistantMessage:
		return o.checkReply(data.Calls)
	case event.SummaryReceived, event.TaskEnded:
		return o.checkAsked()
	case event.HistoryArchived:
		const most = 1 << 30
		if min(data.SummaryBudget, data.WordsBudget) < 0 || max(data.SummaryBudget, data.WordsBudget) > most {
			return errors.New("its archive has no possible size")
		}
	default:
		o.follow(e)
		o.work.follow(data)
	}
	return nil
}

func (o *order) checkAsked() error {
	if o.steps == 0 {
		return errors.New("it answers a request that does not come before it")
	}
	return nil
}

func (o *order) checkReply(calls []event.ToolCall) error {
	for _, call := range calls {
		if o.calls[call.ID] || call.ID != prompt.LegalName(call.ID) {
			return fmt.Errorf("the id %q of a call is illegal, or used twice", call.ID)
		}
		o.calls[call.ID] = true
	}
	o.unanswered = slices.Clone(calls)
	return o.checkAsked()
}

func (o *order) follow(e event.Event) {
	switch data := e.Data.(type) {
	case event.RunStarted:
		o.running = true
	case event.RunEnded:
		o.running, o.compacting = false, o.compacting && data.Status == event.StatusDone
	case event.CompactionRequested:
		o.compacting = true
	case event.SkillCommandsStarted:
		o.unanswered = slices.Clone(data.Calls)
	case event.ChecksStarted:
		o.unanswered = slices.Clone(data.Calls)
	case event.MergeStarted:
		o.unanswered = append(o.unanswered, data.Call)
	case event.ToolResult:
		o.unanswered = slices.DeleteFunc(o.unanswered, func(call event.ToolCall) bool { return call.ID == data.CallID })
	case event.MessageQueued:
		o.queued[e.ID] = true
	case event.UserMessage:
		delete(o.queued, data.QueuedID)
	case event.MessageWithdrawn:
		delete(o.queued, data.QueuedID)
	}
}

// closing returns the events after which nothing runs or waits. ids has the new id of each event.
func (o *order) closing(ids map[int64]int64) (payloads []event.Payload) {
	for _, id := range slices.Sorted(maps.Keys(o.queued)) {
		payloads = append(payloads, event.MessageWithdrawn{QueuedID: ids[id]})
	}
	for _, call := range o.unanswered {
		payloads = append(payloads, noResult(call.ID, "Call to "+call.Name))
	}
	payloads = append(payloads, o.work.closing()...)
	if o.running || o.compacting {
		payloads = append(payloads, event.RunEnded{Status: event.StatusCancelled})
	}
	return payloads
}

func noResult(callID, summary string) event.ToolResult {
	return event.ToolResult{
		CallID: callID, Outcome: event.OutcomeCancelled, Display: event.Display{Summary: summary},
		Content: "Interrupted: no result of this call was recorded. It may have taken effect, so check before you repeat it.",
	}
}
