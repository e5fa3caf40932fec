package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/session"
	"transom/backend/task"
	"transom/backend/tool/plantool"
)

// taskCrew is what an execution has of its session: the user, and sub-agents.
type taskCrew struct {
	engine *Engine
	active *run
	task   string
	// side is the engine of the task's worktree.
	side *Engine
	// heard is the last event that Listen has been through.
	heard int64
}

func (c *taskCrew) id() string { return c.active.log.ID() }

func (c *taskCrew) Record(payload event.Payload) error { return c.active.log.Append(payload) }

func (c *taskCrew) Pausing() bool {
	state := c.active.log.State()
	return state.Pausing || state.Mode != event.ModeExecute || state.Task != c.task
}

func (c *taskCrew) Limits() (task.Limits, error) {
	values, err := c.engine.settings(c.id())
	if err != nil {
		return task.Limits{}, err
	}
	return task.Limits{Rounds: config.PlanRounds.In(values), DiffBytes: config.PlanDiffBytes.In(values)}, nil
}

func (c *taskCrew) Listen(ctx context.Context) (said []string, err error) {
	// Once the user has left Execute, what they write is for the session's own model.
	if state := c.active.log.State(); state.Mode == event.ModeExecute && slices.ContainsFunc(state.Queue, func(queued session.Queued) bool {
		return queued.Delivery == event.DeliverNextStep
	}) {
		if err := c.engine.withAgent(c.active, func(a *agent.Agent) error { return a.TakeMessages(ctx) }); err != nil {
			return nil, err
		}
	}
	events, err := c.engine.options.Store.EventsOfTypes(c.id(), c.heard, event.RunStarted{}.Type(), event.UserMessage{}.Type())
	for _, each := range events {
		if message, is := each.Data.(event.UserMessage); is {
			said = append(said, message.Told())
		} else {
			said = nil
		}
		c.heard = each.ID
	}
	return said, err
}

func (c *taskCrew) Background(step knowledge.PlanStep) string {
	planned, _ := c.engine.Knowledge().Task(c.task) // it only adds words to look for
	return c.engine.relevantKnowledge(c.id(), knowledge.Query{
		Text: strings.Join([]string{planned.Title, step.Title, step.Description}, "\n"), Paths: step.Paths, Tags: slices.Concat(step.Tags, planned.Tags), Except: c.task,
	}).Text
}

func (c *taskCrew) CanResume(worker string) bool {
	info, err := c.engine.options.Store.FindSession(worker)
	if err != nil || info.Folder() != c.side.Root() {
		return false
	}
	role := c.engine.role(worker)
	return role != nil && role.Parent == c.id()
}

func (c *taskCrew) order(agent string, turn task.Turn) childOrder {
	planned, _ := c.engine.Knowledge().Task(c.task) // the step's own tags will do
	return childOrder{Agent: agent, Title: turn.Title, Prompt: turn.Prompt, Paths: turn.Step.Paths, Tags: slices.Concat(turn.Step.Tags, planned.Tags)}
}

func (c *taskCrew) Work(ctx context.Context, turn task.Turn) (ended event.ChildEnded, submitted bool, err error) {
	order := c.order(task.Worker, turn)
	if order.In, order.Tools, order.Session = c.side, []string{plantool.SubmitName}, turn.Session; turn.Resumed {
		order.Resume, order.Session = turn.Session, ""
	}
	before, err := c.submissions(turn.Session)
	if err != nil {
		return ended, false, err
	}
	if ended, err = c.engine.runChild(ctx, c.active, order); err != nil {
		return ended, false, err
	}
	after, err := c.submissions(turn.Session)
	return ended, after > before, err
}

func (c *taskCrew) submissions(worker string) (int, error) {
	events, err := c.engine.options.Store.EventsOfType(worker, event.StepSubmitted{}.Type())
	return len(events), err
}

func (c *taskCrew) Check(ctx context.Context, turn task.Turn) (event.ChildEnded, error) {
	commands := c.engine.projectChecks(c.id())
	if len(commands) == 0 {
		return event.ChildEnded{Status: event.StatusDone}, nil
	}
	return c.engine.runChild(ctx, c.active, childOrder{Title: turn.Title, In: c.side, Checks: commands})
}

func (c *taskCrew) Review(ctx context.Context, turn task.Turn) (*event.ReviewSubmitted, event.ChildEnded, error) {
	order := c.order(task.Reviewer, turn)
	order.Bare = true
	return c.engine.runJudge(ctx, c.active, order)
}

var errNoStep = errors.New("you have no step of a plan to hand in")

// handIn checks what a worker hands in. It runs in the engine of the worker's worktree.
func (e *Engine) handIn(ctx context.Context, worker string, handed knowledge.FilesToCommit) (plantool.Submission, error) {
	role := e.role(worker)
	if role == nil || e == e.project() {
		return plantool.Submission{}, errNoStep
	}
	parent := e.running(role.Parent)
	if parent == nil {
		return plantool.Submission{}, errNoStep
	}
	step := parent.log.State().InHand
	progress, err := e.Knowledge().Progress(step.Task)
	if err != nil {
		return plantool.Submission{}, err
	}
	if task.WorkerOf(*progress.Step(step.Step)) != worker {
		return plantool.Submission{}, errNoStep
	}
	bench, err := e.bench(worker)
	if err != nil {
		return plantool.Submission{}, err
	}
	checked, remark, err := bench.Check(ctx, progress.Step(step.Step).BaseCommit, handed)
	return plantool.Submission{Files: checked, Remark: remark, Keep: func() error {
		_, err := e.Knowledge().UpdateFilesToCommit(knowledge.Agent(worker), step.Task, step.Step, func(kept *knowledge.FilesToCommit) error {
			if len(checked.Learned) == 0 {
				checked.Learned = kept.Learned // a second round seldom repeats it
			}
			*kept = checked
			return nil
		})
		return err
	}}, err
}
