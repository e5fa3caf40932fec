package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"transom/backend/agent"
	"transom/backend/event"
	"transom/backend/session"
)

// MaxMessageBytes is more than any model's window holds.
const MaxMessageBytes = 8 << 20

// run is a session while this process drives it, through one run and those queued behind it.
type run struct {
	log  *session.Log
	ctx  context.Context
	stop context.CancelFunc
	done chan struct{}
	// questions has an *agent.Question for the id of each call that waits for permission.
	questions sync.Map
	// errand is set if a parent started it, and checking while that one's checks run.
	errand    *errand
	checking  bool
	meter     *agent.Meter
	place     *place
	ruleFiles atomic.Pointer[[]hookFile]
	// writing is held by each in turn of the children that would else write in its folder at once.
	writing sync.Mutex
	// ended may be read once done is closed.
	ended event.RunEnded
}

// Send carries out a / command, or stores a message and starts a run. During a run it is queued, and delivery says for when.
func (e *Engine) Send(id, text string, delivery event.Delivery) error {
	if err := checkMessage(text); err != nil {
		return err
	}
	if delivery != event.DeliverNextStep && delivery != event.DeliverAfterRun {
		return fmt.Errorf("%q is not a time of delivery. Use %s or %s.", delivery, event.DeliverNextStep, event.DeliverAfterRun)
	}
	if command, arguments, found := parseCommand(text); found && e.role(id) != nil && !slices.Contains(childCommands, command.Name) {
		return fmt.Errorf("/%s is not for a sub-agent. Give it in the session that started it.", command.Name)
	} else if command.steer != nil {
		return command.steer(e, id, arguments)
	} else if found {
		return e.withLog(id, func(log *session.Log, running bool) error { return e.runCommand(log, running, command, arguments) })
	}
	message, notices, err := e.composeTyped(id, text)
	if err != nil {
		return err
	}
	return e.deliver(id, message, delivery, notices)
}

// Say sends words that the window wrote for the user. They may quote the model, so an @ in them attaches nothing.
func (e *Engine) Say(id, text string) error {
	if err := checkMessage(text); err != nil {
		return err
	}
	return e.deliver(id, event.UserMessage{Text: text}, event.DeliverNextStep, nil)
}

func (e *Engine) deliver(id string, message event.UserMessage, delivery event.Delivery, notices []event.Payload) error {
	return e.withLog(id, func(log *session.Log, running bool) error {
		if running {
			return log.Append(append(notices, event.MessageQueued{Text: message.Text, Delivery: delivery, Images: message.Images, Mentions: message.Mentions, Expansion: message.Expansion})...)
		}
		if err := log.StartRun(message); err != nil {
			return err
		}
		return log.Append(notices...)
	})
}

func checkMessage(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("The message is empty. Say what the agent should do.")
	case len(text) > MaxMessageBytes:
		return fmt.Errorf("The message is over %d MB. Put the text in a file, and name that file.", MaxMessageBytes>>20)
	}
	return nil
}

// Continue starts a run with no new message, unless one is going on.
func (e *Engine) Continue(id string) error {
	return e.withLog(id, func(log *session.Log, running bool) error {
		switch {
		case running:
			return nil
		case log.State().Dir == "":
			return errors.New("This session has nothing to continue. Send a message first.")
		}
		if resumed, err := e.continueContest(log); resumed || err != nil {
			return err
		}
		if state := log.State(); (state.Job == event.JobSurvey || state.Job == event.JobVerify) && state.LastStatus != event.StatusDone {
			return log.Append(event.RunStarted{Job: state.Job})
		}
		return log.StartRun(event.UserMessage{})
	})
}

// Withdraw takes back a queued message.
func (e *Engine) Withdraw(id string, queuedID int64) error {
	return e.withLog(id, func(log *session.Log, _ bool) error { return log.Withdraw(queuedID) })
}

// Decide answers a permission request.
func (e *Engine) Decide(id string, decision event.PermissionDecided) error {
	return e.settle(id, decision.CallID, decision)
}

// Answer answers the agent's question.
func (e *Engine) Answer(id, callID, answer string) error {
	return e.settle(id, callID, event.QuestionAnswered{CallID: callID, Answer: answer})
}

func (e *Engine) settle(id, callID string, answer event.Payload) error {
	return e.withLog(id, func(log *session.Log, _ bool) error { return log.Settle(callID, answer) })
}

// Stop ends the session's run at once, and those of its sub-agents. Queued messages stay queued.
func (e *Engine) Stop(id string) {
	e.chores.stopWaits(id)
	e.mu.Lock()
	defer e.mu.Unlock()
	if active := e.running(id); active != nil {
		active.stop()
	}
	for _, below := range e.runsBelow(id) {
		below.stop()
	}
}

// withLog gives work the session's log. If work opens a run, the engine drives it.
func (e *Engine) withLog(id string, work func(log *session.Log, running bool) error) error {
	_, err := e.withRun(id, nil, work)
	return err
}

// withRun is withLog, and returns the run that work opened, if it did. That one is on the errand, unless it is nil.
func (e *Engine) withRun(id string, sent *errand, work func(log *session.Log, running bool) error) (*run, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.awaitRelease(id)
	// What comes after Stop belongs to a new run, not to the queue of the one that is ending.
	for active := e.runs[id]; active != nil; active = e.runs[id] {
		if active.ctx.Err() == nil {
			return nil, work(active.log, true)
		}
		e.mu.Unlock()
		<-active.done
		e.mu.Lock()
		e.awaitRelease(id)
	}
	log, err := e.claim(id)
	if err != nil {
		return nil, err
	}
	if err := work(log, false); err != nil || !log.State().Running {
		log.Release()
		return nil, err
	}
	if state := log.State(); state.LastReply == 0 && state.Role == nil {
		e.titles.Store(id, titleDue)
	}
	active, life := &run{log: log, done: make(chan struct{}), errand: sent}, context.Background()
	if sent != nil {
		life = sent.ctx
	}
	active.ctx, active.stop = context.WithCancel(life)
	e.runs[id] = active
	e.project().children.running.Store(id, active)
	go e.drive(active)
	return active, nil
}

func (e *Engine) drive(active *run) {
	for more := true; more; {
		e.StartServers()
		e.enlist(active)
		err := e.occupy(active, func() error {
			return e.skills.during(active.log, func() error { return e.doRun(active) })
		})
		status, problem := agent.Outcome(err, active.ctx.Err() != nil)
		more = e.endRun(active, status, problem)
	}
	if e.options.KeepsIndex && active.errand == nil {
		e.indexInBackground()
	}
}

func (e *Engine) doRun(active *run) error {
	if active.errand != nil {
		return e.runErrand(active)
	}
	if err := e.catchUpChildren(active.ctx, active.log); err != nil {
		return err
	}
	return e.conduct(active)
}

// endRun closes the run and opens the next, or lets the session go. It holds
// the engine's lock, so no message can be queued behind a run that has ended.
func (e *Engine) endRun(active *run, status event.Status, problem *event.Problem) (more bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.awaitRelease(active.log.ID())
	active.ended = event.RunEnded{Status: status, Text: active.log.State().LastText, Problem: problem}
	if active.errand != nil && active.ended.Text != "" {
		active.errand.answers = append(active.errand.answers, active.ended.Text)
	}
	err := active.log.EndRun(status, problem)
	if err == nil && status == event.StatusDone && active.ctx.Err() == nil {
		more, err = active.log.StartQueuedRun()
	}
	if more {
		return true
	}
	active.log.Release()
	active.stop()
	delete(e.runs, active.log.ID())
	e.project().children.running.Delete(active.log.ID())
	close(active.done)
	if err != nil {
		e.options.Listener.Unsaved(active.log.ID(), err)
	}
	return false
}

// Wait returns once the session is not running here.
func (e *Engine) Wait(id string) {
	e.mu.Lock()
	active := e.runs[id]
	e.mu.Unlock()
	if active != nil {
		<-active.done
	}
}
