// Package task carries out an approved plan: for each step a worker, a review and a commit.
//
// Its state is the task's files and its branch, never a session, so any process can take up where another was killed.
package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/knowledge"
)

// ErrPaused ends an execution that the user asked to pause.
var ErrPaused = &event.Problem{Code: event.ProblemNeedsUser, Cause: "The task is paused.", Remedy: "Send /agent to go on."}

// Crew is the sub-agents and the user, as a session reaches them.
type Crew interface {
	Record(event.Payload) error
	// Listen returns what the user has said since it was last called.
	Listen(ctx context.Context) ([]string, error)
	Pausing() bool
	Limits() (Limits, error)
	// Background is what the project's knowledge says about a step.
	Background(step knowledge.PlanStep) string
	// CanResume reports whether a worker of an earlier run can be sent another message.
	CanResume(worker string) bool
	// Work runs a worker until it stops, and reports whether it handed the step in.
	Work(ctx context.Context, turn Turn) (ended event.ChildEnded, submitted bool, err error)
	// Check runs the project's check commands in the worktree.
	Check(ctx context.Context, turn Turn) (event.ChildEnded, error)
	// Review returns no verdict if the reviewer gave none.
	Review(ctx context.Context, turn Turn) (*event.ReviewSubmitted, event.ChildEnded, error)
	// MayCommit fails unless the user's rules let the commit be made.
	MayCommit(ctx context.Context, message string, paths []string) error
}

// Limits are the settings that bound an execution.
type Limits struct{ Rounds, DiffBytes int }

// Turn is one message to a sub-agent.
type Turn struct {
	Step                   knowledge.PlanStep
	Title, Prompt, Session string
	// Resumed is set if Session has worked on the step before.
	Resumed bool
}

// Execution is one run of a task's plan. Its caller holds the task's Lock.
type Execution struct {
	ID, Session string
	Knowledge   *knowledge.Store
	Crew        Crew
	Bench       Bench

	// dossier is as it was last read, with its approval checked.
	dossier knowledge.TaskDossier
}

// Run commits the steps that are left.
func (x *Execution) Run(ctx context.Context) error {
	if err := x.refresh(); err != nil {
		return err
	}
	if err := x.recover(ctx); err != nil {
		return err
	}
	for {
		if err := cmp.Or(ctx.Err(), x.refresh()); err != nil {
			return err
		}
		steps := x.dossier.Plan.Ordered()
		next := slices.IndexFunc(steps, func(step knowledge.PlanStep) bool { return !isOver(x.dossier.Progress.Step(step.ID).State) })
		switch {
		case next < 0:
			return nil
		case x.Crew.Pausing():
			return ErrPaused
		}
		if err := x.stepOf(steps[next].ID).carryOut(ctx); err != nil {
			return err
		}
	}
}

func isOver(state knowledge.StepState) bool {
	return state == knowledge.StepDone || state == knowledge.StepSkipped
}

// refresh reads the files again, since the user may edit them at any time.
func (x *Execution) refresh() (err error) {
	if x.dossier, err = x.Knowledge.Dossier(x.ID); err != nil {
		return err
	}
	return Ready(x.dossier)
}

// Ready says why a task can't be carried out as it is.
func Ready(d knowledge.TaskDossier) error {
	err := d.Ready()
	switch {
	case len(d.Faults) > 0:
		return &event.Problem{Code: event.ProblemSetup, Cause: err.Error(), Remedy: "Mend that file, then send /agent."}
	case d.Task.Status == knowledge.TaskDone:
		return needsUser("The task "+d.ID+" is done.", "Plan another with /plan.")
	case d.Task.Status == knowledge.TaskCancelled:
		return needsUser("The task "+d.ID+" was cancelled.", "Approve it again with /approve, or plan another with /plan.")
	case len(d.Plan.Steps) == 0:
		return needsUser("The task "+d.ID+" has no plan yet.", "Make one with /plan.")
	case err != nil && d.Task.Approval != nil:
		return needsUser("The plan of "+d.ID+" has changed since it was approved.", "Read it, and approve it again with /approve.")
	case err != nil:
		return needsUser("The plan of "+d.ID+" is not approved.", "Read it, and approve it with /approve.")
	}
	return nil
}

func needsUser(cause, remedy string) error {
	return &event.Problem{Code: event.ProblemNeedsUser, Cause: cause, Remedy: remedy}
}

// Committed counts the steps of the plan that are on the branch.
func Committed(d knowledge.TaskDossier) (count int) {
	for _, step := range d.Plan.Steps {
		if d.Progress.Step(step.ID).State == knowledge.StepDone {
			count++
		}
	}
	return count
}

func (x *Execution) by() knowledge.Actor { return knowledge.Transom(x.Session) }

func (x *Execution) branch() string { return knowledge.Branch(x.ID) }

func (x *Execution) tip(ctx context.Context, w git.Writer) (string, error) {
	tip, err := w.CommitOf(ctx, "refs/heads/"+x.branch())
	if tip == "" && err == nil {
		err = fmt.Errorf("The branch %s was deleted while it was being worked on.", x.branch())
	}
	return tip, err
}

// recover squares the progress with the branch after a process died, and leaves the worktree on the branch's tip.
func (x *Execution) recover(ctx context.Context) error {
	w, err := x.Bench.Git(ctx)
	if err != nil {
		return err
	}
	// What a worker committed by itself has had no review, whatever its message claims.
	for _, progress := range x.dossier.Progress.Steps {
		var err error
		switch s := x.stepOf(progress.ID); {
		case progress.State == knowledge.StepWorking && progress.BaseCommit != "":
			err = s.takeBack(ctx)
		case progress.State == knowledge.StepCommitting:
			_, err = s.settleCommit(ctx, w, "")
		}
		if err != nil {
			return err
		}
	}
	tip, err := x.tip(ctx, w)
	if err != nil {
		return err
	}
	commits, err := w.Commits(ctx, x.dossier.Task.BaseCommit, tip)
	for _, commit := range slices.Backward(commits) {
		if s := x.stepOf(commit.Trailer(stepTrailer)); err == nil && s.Number > 0 && commit.Trailer(taskTrailer) == x.ID && !isOver(s.State) {
			err = s.done(ctx, w, commit, "")
		}
	}
	if err != nil {
		return err
	}
	return w.Reclaim(ctx, x.branch(), tip)
}

// sentence ends a text with one full stop.
func sentence(text string) string { return strings.TrimRight(text, ". \n") + "." }

// Count puts a number before a noun.
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

// ProblemOf words any failure for the user.
func ProblemOf(err error) error {
	if _, known := errors.AsType[*event.Problem](err); known || err == nil {
		return err
	}
	return &event.Problem{Code: event.ProblemSetup, Cause: sentence(err.Error()), Remedy: "The work so far is kept. Send /agent to go on."}
}
