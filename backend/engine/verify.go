package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"transom/backend/agent"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/session"
)

// keptOutputBytes bounds the outputs of one verification together. The session has each in full.
const keptOutputBytes = 120_000

func verifyCommands() []SlashCommand {
	return []SlashCommand{{Name: "verify", Arguments: "[task]", Description: "Run the commands of a task's invariants", steer: (*Engine).Verify}}
}

// Verify starts a run that checks a task's invariants: those of the active task or else the newest, if none is named.
func (e *Engine) Verify(id, name string) error {
	modes, err := e.modesOf(id)
	if err != nil {
		return err
	}
	if modes.Mode == event.ModePlan {
		return errors.New("Plan mode runs no command that may change files. Switch to Work, then verify.")
	}
	task, err := e.FindTask(cmp.Or(name, modes.Task, modes.Shelved, modes.Finished))
	if err != nil {
		return err
	}
	if _, live := e.executor(task); live {
		return errors.New("This task is being carried out, and is verified at its end. To verify it now, pause it first.")
	}
	if _, _, err := e.invariantsOf(task); err != nil {
		return err
	}
	return e.withLog(id, func(log *session.Log, running bool) error {
		if running {
			return errors.New("The agent is working in this session. Verify when it is done, or in another session.")
		}
		return log.Append(event.CommandRan{Command: "/verify " + task}, event.RunStarted{Job: event.JobVerify}, event.VerifyRequested{Task: task})
	})
}

// invariantsOf fails for an invalid file, before any command runs whose result could not be kept.
func (e *Engine) invariantsOf(id string) ([]knowledge.Invariant, []knowledge.InvariantResult, error) {
	design, err := e.Knowledge().Design(id)
	if err != nil {
		return nil, nil, err
	}
	kept, err := e.Knowledge().Verification(id)
	return design.Invariants, kept.Results, err
}

// verify conducts a run of JobVerify.
func (e *Engine) verify(active *run) error {
	requests, err := e.options.Store.EventsOfTypes(active.log.ID(), 0, event.VerifyRequested{}.Type())
	if err != nil || len(requests) == 0 {
		return err
	}
	id := requests[len(requests)-1].Data.(event.VerifyRequested).Task
	matrix, err := e.verifyTask(active, id)
	if err != nil {
		return err
	}
	task, _ := e.Knowledge().Task(id) // its id will do for a title
	if err := active.log.Append(event.TaskVerified{
		Task: id, Title: cmp.Or(task.Title, id), Verified: matrix.Verified(), Failing: matrix.Failing(), Unchecked: matrix.Unchecked(),
		Text: fmt.Sprintf("Verification of the task %s:\n%s", id, matrix.Summary()),
	}); err != nil || matrix.Failing() == 0 {
		return err
	}
	return &event.Problem{Code: event.ProblemRejected, Cause: "Not every invariant holds.", Remedy: "Mend the work or the command, then verify again."}
}

// verifyTask runs the commands of a task's invariants where its work is, and keeps the results, also those before a stop.
func (e *Engine) verifyTask(active *run, id string) (TaskMatrix, error) {
	invariants, kept, err := e.invariantsOf(id)
	if err != nil {
		return TaskMatrix{}, err
	}
	checked := slices.DeleteFunc(slices.Clone(invariants), func(invariant knowledge.Invariant) bool { return !hasCommand(invariant) })
	if len(checked) == 0 {
		return matrixOf(invariants, kept, nil), nil
	}
	side, done, err := e.taskSide(active, id)
	if err != nil {
		return TaskMatrix{}, err
	}
	defer done()
	place, ctx := cmp.Or(side, e.project()), context.WithoutCancel(active.ctx)
	before := place.contents(ctx)
	checks, runErr := e.checkInvariants(active, place, checked)
	after := place.contents(ctx)

	// What the commands leave behind makes no result stale, but an edit of a tracked file while they ran does.
	code := []string{before.All}
	if after.Tracked == before.Tracked && after.All != before.All {
		code = append(code, after.All)
	}
	fresh := map[string]knowledge.InvariantResult{}
	for i, check := range checks {
		if state, ended := invariantStates[check.Outcome]; ended {
			fresh[checked[i].ID] = knowledge.InvariantResult{
				ID: checked[i].ID, State: state, Command: check.Command, Denied: check.Outcome == event.OutcomeDenied,
				Commit: before.Commit, Dirty: before.Dirty, Code: code,
				Output: lastOf(check.Output, keptOutputBytes/max(len(checked), 8)), DurationMs: check.DurationMs, At: time.Now().UTC().Truncate(time.Second),
			}
		}
	}
	if kept, err = e.keepResults(active.log.ID(), id, invariants, fresh); err != nil {
		return TaskMatrix{}, err
	}
	matrix := matrixOf(invariants, kept, func() string { return after.All })
	for i, row := range matrix.Rows {
		// A command that fails and also rewrites files, as a formatter does, must still fail the run.
		if fresh[row.ID].State == knowledge.InvariantFailing {
			matrix.Rows[i].State, matrix.Rows[i].Reason = knowledge.InvariantFailing, ""
		}
	}
	return matrix, cmp.Or(runErr, active.ctx.Err())
}

var invariantStates = map[event.Outcome]knowledge.InvariantState{
	event.OutcomeOK:     knowledge.InvariantVerified,
	event.OutcomeFailed: knowledge.InvariantFailing,
	event.OutcomeDenied: knowledge.InvariantUnchecked,
}

func (e *Engine) checkInvariants(active *run, place *Engine, invariants []knowledge.Invariant) (checks []event.Check, err error) {
	commands := make([]string, len(invariants))
	for i, invariant := range invariants {
		commands[i] = invariant.Command
	}
	if place == e {
		err = e.withAgent(active, func(worker *agent.Agent) (err error) {
			checks, err = worker.Check(active.ctx, commands)
			return err
		})
		return checks, err
	}
	ended, err := e.runChild(active.ctx, active, childOrder{Agent: "worker", Title: "Verify the invariants", In: place, Checks: commands})
	if err == nil && ended.Problem != nil {
		err = ended.Problem
	}
	return ended.Checks, err
}

// keepResults drops the results of invariants that are gone.
func (e *Engine) keepResults(session, id string, invariants []knowledge.Invariant, fresh map[string]knowledge.InvariantResult) ([]knowledge.InvariantResult, error) {
	saved, err := e.Knowledge().UpdateVerification(knowledge.Transom(session), id, func(file *knowledge.Verification) error {
		old := file.Results
		file.Results = nil
		for _, invariant := range invariants {
			if result, ran := fresh[invariant.ID]; ran {
				file.Results = append(file.Results, result)
			} else if at := slices.IndexFunc(old, func(r knowledge.InvariantResult) bool { return r.ID == invariant.ID }); at >= 0 {
				file.Results = append(file.Results, old[at])
			}
		}
		return nil
	})
	return saved.Results, err
}
