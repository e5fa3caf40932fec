package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"transom/backend/agent"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
)

// children is what is known of a project's sub-agents. Only the project's own engine's is used.
type children struct {
	engine *Engine
	// roles has an *event.AgentAssigned for each session that was asked about, which is nil for a user's.
	roles sync.Map
	// running has the *run of each session that runs, in any worktree.
	running sync.Map
}

func newChildren(e *Engine) *children { return &children{engine: e} }

// childOrder is work for a sub-agent.
type childOrder struct {
	Agent, Title string
	// Prompt is its message. With none, no model is asked, and only Checks run.
	Prompt   string
	Images   []event.Image
	Mentions []event.Mention
	// Resume is an earlier child to go on with.
	Resume string
	CallID string
	// Session is the id for a new child, if the caller must know it beforehand.
	Session string
	// Model outranks the routes, for which Paths and Tags say what the work is about.
	Model       string
	Paths, Tags []string
	// Tools are given to it besides its agent's, and sent in its prefix.
	Tools []string
	// Bare leaves it only those, and keeps instruction files and the state of the project from it.
	Bare bool
	// In is the engine of the worktree to work in. If it is nil, the child works where its parent does.
	In *Engine
	// Checks run in its folder once it is done.
	Checks []string
}

// errand is an order while a child's run carries it out.
type errand struct {
	childOrder
	// ctx ends the run, and began is when it got its place.
	ctx    context.Context
	parent *run
	began  time.Time
	checks []event.Check
	// answers has the last words of each run, since a message from the user may add one after the summary.
	answers []string
}

// runChild waits for a free place, runs a child to its end, and records both in the parent's log.
// A child that fails is no error: its status says so.
func (e *Engine) runChild(ctx context.Context, parent *run, order childOrder) (event.ChildEnded, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(parent.ctx, cancel)()
	if err := cmp.Or(ctx.Err(), parent.ctx.Err()); err != nil {
		return event.ChildEnded{}, err
	}
	role, err := e.roleFor(parent, order)
	if err != nil {
		return event.ChildEnded{}, err
	}
	id := cmp.Or(order.Resume, order.Session, store.NewSessionID())
	started := event.ChildStarted{
		Child: id, CallID: order.CallID, Agent: role.Agent, Model: role.Model, Resumed: order.Resume != "",
		Title: session.TitleOf(cmp.Or(order.Title, order.Prompt, role.Agent)),
	}
	in := cmp.Or(order.In, e)
	if in != e {
		started.Worktree = in.options.Workspace.Root()
	}
	e.project().children.roles.Store(id, &role)

	defer parent.place.lend(parent.ctx)()
	var stepsBefore int
	work := &errand{childOrder: order, ctx: ctx, parent: parent}
	child, err := in.withRun(id, work, func(log *session.Log, running bool) error {
		if running {
			return fmt.Errorf("The sub-agent %s is still at work. Wait for it, or start another.", id)
		}
		stepsBefore = log.State().Steps
		if err := log.StartChildRun(role, event.UserMessage{Text: order.Prompt, Images: order.Images, Mentions: order.Mentions}); err != nil {
			return err
		}
		if !started.Resumed {
			_ = e.options.Store.SuggestTitle(id, started.Title) // its first words would do
		}
		if err := parent.log.Append(started); err != nil {
			return errors.Join(err, log.EndRun(event.StatusCancelled, nil))
		}
		return nil
	})
	if err != nil {
		return event.ChildEnded{}, err
	}
	<-child.done
	ended := event.ChildEnded{Child: id, Status: child.ended.Status, Text: strings.Join(work.answers, "\n\n"), Problem: child.ended.Problem, Checks: work.checks}
	ended.Steps = child.log.State().Steps - stepsBefore
	if ended.Usage, ended.Cost = child.meter.Total(); !work.began.IsZero() {
		ended.DurationMs = time.Since(work.began).Milliseconds()
	}
	return ended, parent.log.Append(ended)
}

// runErrand is the whole of a child's run. Its jobs end with it, since nobody else could read or stop them.
func (e *Engine) runErrand(active *run) (err error) {
	if err := active.place.take(active.ctx); err != nil {
		return err
	}
	defer active.place.leave()
	work := active.errand
	work.began = cmp.Or(work.began, time.Now())
	if work.Prompt != "" {
		err = e.runAgent(active)
	}
	if err == nil && len(work.Checks) > 0 {
		active.checking = true
		err = e.withAgent(active, func(checker *agent.Agent) (err error) {
			work.checks, err = checker.Check(active.ctx, work.Checks)
			return err
		})
		active.checking = false
	}
	if e.shell.StopJobs(active.log.ID()) {
		err = cmp.Or(err, agent.CatchUp(context.WithoutCancel(active.ctx), e.checkpoints, active.log))
	}
	return err
}
