package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/task"
)

// execute conducts a run of JobExecute.
func (e *Engine) execute(active *run) error {
	state := active.log.State()
	id := cmp.Or(state.Task, state.Shelved)
	if unready := e.executable(id); unready != nil {
		return cmp.Or(e.fallBack(active.log, state.Modes, unready), unready)
	}
	unlock, err := e.placeOf(id).Lock()
	if errors.Is(err, task.ErrBusy) {
		return e.busyWith(id)
	} else if err != nil {
		return err
	}
	defer unlock()

	crew := &taskCrew{engine: e, active: active, task: id}
	if err := crew.mayBegin(); err != nil {
		return err
	}
	x := &task.Execution{ID: id, Session: active.log.ID(), Knowledge: e.Knowledge(), Crew: crew}
	if err := x.Begin(active.ctx, e.taskProject(x.Session), state.MayCommitAll); err != nil {
		return err
	}
	matrix, err := e.carryOut(x, crew)
	if err != nil {
		return e.pauseTask(active, id, err)
	}
	return e.finishTask(active, id, matrix)
}

// carryOut leaves the worktree for the next run, unless every step is committed and verified.
func (e *Engine) carryOut(x *task.Execution, crew *taskCrew) (matrix TaskMatrix, err error) {
	ctx := crew.active.ctx
	if crew.side, err = e.openTaskSide(crew.active, x.ID); err != nil {
		return matrix, err
	}
	if x.Bench, err = crew.side.bench(x.Session); err == nil {
		err = x.Run(ctx)
	}
	if err == nil {
		// What no step committed must not make an invariant hold.
		err = x.Clear(ctx, e.placeOf(x.ID).Leftovers(), e.writtenByWorkers(x.ID))
	}
	if err == nil {
		matrix, err = e.verifyTask(crew.active, x.ID)
	}
	if err != nil {
		crew.side.closeWorktree()
		return matrix, err
	}
	return matrix, crew.side.removeWorktree(context.WithoutCancel(ctx))
}

// writtenByWorkers lists the files that a task's workers wrote with the file tools.
func (e *Engine) writtenByWorkers(id string) (paths []string) {
	progress, _ := e.Knowledge().Progress(id) // it was valid a moment ago
	for _, step := range progress.Steps {
		for _, each := range step.Sessions {
			paths = append(paths, e.writtenBy(each.Session)...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// pauseTask records why a run leaves work to do, and returns that as the run's problem.
func (e *Engine) pauseTask(active *run, id string, why error) error {
	reason := ""
	if active.ctx.Err() == nil && !errors.Is(why, task.ErrPaused) {
		why = task.ProblemOf(why)
		reason = why.Error()
	}
	k, by := e.Knowledge(), knowledge.Transom(active.log.ID())
	// A file that has become invalid is left as it is, and the task then shows as interrupted.
	_, _ = k.UpdateTask(by, id, func(t *knowledge.Task) error {
		if t.Status == knowledge.TaskRunning {
			t.Status = knowledge.TaskPaused
		}
		return nil
	})
	_, _ = k.UpdateProgress(by, id, func(progress *knowledge.TaskProgress) error {
		progress.Note = reason
		return nil
	})
	dossier, _ := k.Dossier(id)
	paused := event.ExecutionPaused{Task: id, Steps: len(dossier.Plan.Steps), Committed: task.Committed(dossier), Reason: reason}
	paused.Notice = strings.TrimSpace(fmt.Sprintf("Transom has paused the task %s, with %d of %d steps committed on the branch %s, which is not in this folder. %s",
		id, paused.Committed, paused.Steps, knowledge.Branch(id), reason))
	err := active.log.Append(paused)
	if state := active.log.State(); err == nil && state.Mode == event.ModeExecute && state.Task == id {
		if unready := e.executable(id); unready != nil {
			err = e.fallBack(active.log, state.Modes, unready)
		}
	}
	return cmp.Or(err, why)
}

func (e *Engine) finishTask(active *run, id string, matrix TaskMatrix) error {
	ctx, session := context.WithoutCancel(active.ctx), active.log.ID()
	dossier, err := e.Knowledge().Dossier(id)
	if err != nil {
		return err
	}
	done := event.ExecutionDone{
		Task: id, Title: dossier.Task.Title, Branch: knowledge.Branch(id), Steps: task.Committed(dossier),
		Verified: matrix.Verified(), Failing: matrix.Failing(), Unchecked: matrix.Unchecked(),
	}
	where := fmt.Sprintf("Your folder is as it was. Merge with /merge, `transom task merge %s` or `git merge %s`.", id, done.Branch)
	project := e.taskProject(session)
	if project.BeganEmpty(ctx, dossier.Task) {
		if _, err := project.Merge(ctx, dossier.Task, e.editor()); err != nil {
			where = err.Error()
		}
	}
	if done.Merged, _ = project.Has(ctx, id); done.Merged {
		where = "The files are in your folder."
	}
	lines := []string{fmt.Sprintf("“%s” is done: %s on %s.", done.Title, task.Count(done.Steps, "commit"), done.Branch)}
	if len(matrix.Rows) > 0 {
		lines = append(lines, matrix.Summary())
	}
	if place := e.placeOf(id); place.HasLeftovers() {
		done.Leftovers = place.Leftovers()
		lines = append(lines, "Changed files that no step listed are not committed, and are kept in "+done.Leftovers+".")
	}
	done.Text = strings.Join(append(lines, where), "\n")
	if err := cmp.Or(e.markMerged(knowledge.Transom(session), id, done.Merged), e.markDone(session, id)); err != nil {
		return e.pauseTask(active, id, err)
	}
	payloads := []event.Payload{done}
	if state := active.log.State(); state.Mode == event.ModeExecute && state.Task == id {
		payloads = append(payloads, event.ModeChanged{Mode: event.ModeWork, Notice: "The task is done."})
	}
	if err := active.log.Append(payloads...); err != nil || done.Failing == 0 {
		return err
	}
	return &event.Problem{Code: event.ProblemRejected, Cause: "Every step is committed, but not every invariant holds.", Remedy: "Ask for a step that mends it with /plan, or mend it on the branch."}
}

func (e *Engine) markDone(session, id string) error {
	_, err := e.Knowledge().UpdateTask(knowledge.Transom(session), id, func(t *knowledge.Task) error {
		t.Status = knowledge.TaskDone
		return nil
	})
	return err
}
