// Package agent is the loop: build a prompt, ask the model, run its calls, and again.
package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"transom/backend/checkpoint"
	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/permission"
	"transom/backend/sandbox"
	"transom/backend/session"
	"transom/backend/store"
)

// Rules are the settings that may change while a run goes on.
type Rules struct {
	Policy permission.Policy
	// Sandbox returns nil where commands run without one.
	Sandbox func() *sandbox.Policy
	// SpendingLimit is for a run with its sub-agents, and ChildSpendingLimit for each of those. They are in US dollars, and 0 for none.
	SpendingLimit, ChildSpendingLimit float64

	MaxSteps        int
	QuestionTimeout time.Duration
	PatchEcho       string
	// Savings shortens history also when the window is not full.
	Savings bool
}

// World is what the agent needs from outside the log. Each answer is as things stand now.
type World interface {
	Rules() (Rules, error)
	// Model is who answers the next step. Limits and Adapt concern the one that it returned last.
	Model(ctx context.Context) (Model, error)
	// Cheap is who writes summaries. It has no Provider if that is the same model.
	Cheap(ctx context.Context) (Model, event.LimitsObserved, error)
	// Adapt reports whether the next Model may get past a failure.
	Adapt(failure *llm.Error) (notice event.ModelNoticed, adapted bool)
	// Limits may give a first guess while it finds out more, unless it is told to wait.
	Limits(ctx context.Context, wait bool) event.LimitsObserved
	// Modules is the system prompt for a new epoch.
	Modules(state session.State) []event.Module
	Tail(ctx context.Context, state session.State, budget compact.Budget) ([]event.Section, error)
}

// Agent carries out one run of a session.
type Agent struct {
	Stage
	Log         *session.Log
	Store       *store.Store
	Backoff     llm.Backoff
	Gate        *permission.Gate
	Checkpoints *checkpoint.Recorder
	Checker     Checker
	Meter       *Meter
	// Hooks may be nil.
	Hooks Hooks
	// Overseers are asked in turn before the agent may stop. Any of them may be nil.
	Overseers []Overseer
	// SpillDir takes results that are too large for the context.
	SpillDir string
	// Live receives what streams before it is stored.
	Live func(event.Delta)
	// Asking is told of a call that waits for permission, and returns what to call once it no longer does.
	Asking func(*Question) (settled func())
	// Unattended ends the run where it would wait for the user for ever.
	Unattended bool

	requests    *store.RequestWriter
	watch       watch
	hooked      hookState
	warned      []event.NoticeKind
	lastReading reading
	// noCollapseBefore is the step before which a summary that failed is not asked for again.
	noCollapseBefore, failedCollapses int
}

// Run takes steps in the log's open run until the model is done. Outcome reads its error.
func (a *Agent) Run(ctx context.Context) error {
	if over, err := a.open(ctx); over || err != nil {
		return err
	}
	for steps := 0; ctx.Err() == nil; steps++ {
		rules, err := a.World.Rules()
		if err != nil {
			return err
		}
		if steps >= rules.MaxSteps {
			return &event.Problem{
				Code:   event.ProblemStepLimit,
				Cause:  fmt.Sprintf("The run reached its limit of steps (%d).", rules.MaxSteps),
				Remedy: "Continue the session, or raise agent.autoContinueLimit.",
			}
		}
		if err := a.checkSpending(rules); err != nil {
			return err
		}
		done, err := a.step(ctx)
		if again, err := a.adapt(ctx, err); !again && done || err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (a *Agent) step(ctx context.Context) (done bool, err error) {
	if _, _, err := a.screen(ctx, a.Log.State().Queue); err != nil {
		return false, err
	}
	if err := a.prepare(ctx); err != nil {
		return false, err
	}
	if err := a.runSkillCommands(ctx); err != nil {
		return false, err
	}
	if err := a.makeRoom(ctx); err != nil {
		return false, err
	}
	if err := a.afterCompaction(ctx); err != nil {
		return false, err
	}
	reply, err := a.request(ctx)
	switch {
	case err != nil:
		return false, err
	case reply.Finish == event.FinishFiltered:
		return false, &event.Problem{Code: event.ProblemRequest, Cause: "The provider's content filter stopped the reply.", Remedy: "Reword the request, or choose another llm.model."}
	case len(reply.Calls) > 0:
		a.hooked.stopBlocks = 0
		results, err := a.runCalls(ctx, reply)
		if err != nil {
			return false, err
		}
		return false, a.nudge(a.watch.calls(results))
	case reply.Finish == event.FinishLength:
		return false, &event.Problem{Code: event.ProblemOutputLimit, Cause: "The reply was cut off by the limit on output tokens.", Remedy: "Continue the session, or raise llm.maxTokens."}
	case strings.TrimSpace(reply.Text) == "":
		return false, a.nudge(a.watch.emptyReply())
	}
	if done, err := a.mayStop(ctx, reply.Text); !done || err != nil {
		return false, err
	}
	if done, err := a.satisfies(ctx, reply.Text); !done || err != nil {
		return false, err
	}
	if err := a.compactIfAsked(ctx); err != nil {
		return true, err
	}
	return true, a.afterCompaction(ctx)
}

func (a *Agent) nudge(hint string, stuck error) error {
	if stuck != nil || hint == "" {
		return stuck
	}
	return a.Log.Append(event.Nudged{Text: hint})
}

// Outcome says how an error ends a run. Once the user has stopped it, any error comes of that.
func Outcome(err error, stopped bool) (event.Status, *event.Problem) {
	if err == nil {
		return event.StatusDone, nil
	}
	problem, known := errors.AsType[*event.Problem](err)
	if stopped {
		return event.StatusCancelled, nil
	}
	if !known {
		return event.StatusError, &event.Problem{
			Code:   event.ProblemInternal,
			Cause:  "The run failed: " + strings.TrimSuffix(err.Error(), ".") + ".",
			Remedy: "Try again; the session is kept.",
		}
	}
	switch problem.Code {
	case event.ProblemNeedsUser, event.ProblemUncommitted:
		return event.StatusNeedsInput, problem
	case event.ProblemStepLimit, event.ProblemOutputLimit, event.ProblemStuck, event.ProblemSpendingLimit, event.ProblemRejected:
		return event.StatusLimit, problem
	default:
		return event.StatusError, problem
	}
}
