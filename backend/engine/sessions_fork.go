package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
	"transom/backend/undo"
)

// Fork starts a session of this project that shares all the past of another, which may be running.
func (e *Engine) Fork(origin store.SessionInfo) (id string, err error) { return e.ForkAt(origin, 0) }

// ForkAt is Fork for the past through the end of a step, or all of it for 0. It changes no file.
func (e *Engine) ForkAt(origin store.SessionInfo, step int) (id string, err error) {
	id = store.NewSessionID()
	if err := e.forkFolder(origin).forkAs(id, origin, step); err != nil {
		return "", err
	}
	return id, nil
}

// forkAs makes a fork that works in e's folder, and begins with more.
func (e *Engine) forkAs(id string, origin store.SessionInfo, step int, more ...event.Payload) error {
	db := e.options.Store
	if err := db.CheckOpen(origin.ID, true); err != nil {
		return err
	}
	past, err := db.Events(origin.ID, 0)
	if err == nil && step != 0 {
		past, err = throughStep(past, step)
	}
	if err != nil {
		return err
	}
	if len(past) == 0 {
		return errors.New("The session was deleted meanwhile, so it can't be forked.")
	}
	if err := e.options.Config.CopySession(e.chores.ctx, origin.ID, id); err != nil {
		return err
	}
	first := event.SessionStarted{Dir: e.Root(), ForkedFrom: origin.ID}
	if e.side != nil {
		first.Project = e.project().Root()
	}
	opening := slices.Concat([]event.Payload{first}, session.Replay(past).Parting(), more, e.arrival(origin))
	started, err := db.CreateSession(id, first.Dir, origin.Title, past[len(past)-1].ID, opening...)
	for _, stored := range started {
		e.options.Listener.Event(stored)
	}
	return e.changed(err)
}

// throughStep cuts a log before whatever leads to the step after the given one.
func throughStep(events []event.Event, step int) ([]event.Event, error) {
	latest := 0
	for i, e := range events {
		switch data := e.Data.(type) {
		case event.RequestSent:
			if latest == step {
				return events[:i], nil
			}
			latest = data.Step
		case event.HookRan:
			// What a hook says between two steps is for the second.
			if latest == step && data.CallID == "" && data.Context != "" {
				return events[:i], nil
			}
		case event.RunStarted, event.UserMessage, event.Rewound, event.AgentTold, event.EpochStarted, event.TailObserved, event.Nudged:
			if latest == step {
				return events[:i], nil
			}
		}
	}
	if latest != step {
		return nil, noStep(step, latest)
	}
	return events, nil
}

func noStep(step, latest int) error {
	if latest == 0 {
		return undo.BadRequest("This session has taken no step yet.")
	}
	return undo.BadRequest(fmt.Sprintf("There is no step %d. This session's steps go from 1 to %d.", step, latest))
}

// MessageOfStep returns the id of the user's message that a step worked on. For 0 it is the last one in the conversation.
func MessageOfStep(db *store.Store, id string, step int) (int64, error) {
	events, err := db.EventsOfTypes(id, 0, event.UserMessage{}.Type(), event.RequestSent{}.Type(), event.Rewound{}.Type())
	if err == nil && step != 0 {
		events, err = throughStep(events, step)
	}
	if err != nil {
		return 0, err
	}
	for _, e := range slices.Backward(event.Current(events)) {
		if _, isMessage := e.Data.(event.UserMessage); isMessage {
			return e.ID, nil
		}
	}
	return 0, undo.BadRequest("There is no message to edit there. Send a new one.")
}

// EditMessage rewinds a session that is not running to before a message, and starts a run with the new text.
// The old branch stays in the log, and undoing the rewind brings it back.
func (e *Engine) EditMessage(ctx context.Context, id string, edit MessageEdit) (plan undo.RewindPlan, err error) {
	if e.role(id) != nil {
		return plan, errIsChild
	}
	if err := checkMessage(edit.Text); err != nil {
		return plan, err
	}
	if command, _, found := parseCommand(edit.Text); found {
		return plan, undo.BadRequest(fmt.Sprintf("/%s is a command, and can't replace a message. Send it by itself.", command.Name))
	}
	message, notices, err := e.composeTyped(id, edit.Text)
	if err != nil {
		return plan, err
	}
	request := undo.RewindRequest{Message: edit.Message, Conversation: true, Files: edit.Files, Confirmed: edit.Confirmed}
	err = e.caughtUp(ctx, id, errors.New("This session is running. Stop it, or wait for it, and then edit the message."), func(log *session.Log) error {
		if plan, err = e.undo.Rewind(ctx, log, request); err != nil {
			return err
		}
		if err := log.StartRun(message); err != nil {
			return err
		}
		return log.Append(notices...)
	})
	return plan, err
}
