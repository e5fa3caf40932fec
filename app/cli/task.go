package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/store"
)

type taskCommand struct {
	Dir  string `default:"." help:"The project's folder."`
	JSON bool   `help:"Print JSON."`

	List    taskList    `cmd:"" default:"1" help:"List the tasks, newest first; the word list may be left out."`
	Show    taskShow    `cmd:"" help:"Show a task's plan, reviews and invariants."`
	Approve taskApprove `cmd:"" help:"Approve a task's plan as it is on disk."`
	Verify  taskVerify  `cmd:"" help:"Run the commands of a task's invariants; exit with 1 if one fails."`
	Merge   taskMerge   `cmd:"" help:"Merge a task's branch into the one that is checked out."`
	Cancel  taskCancel  `cmd:"" help:"Set a task aside; its files and its branch stay."`
}

type (
	// anyTask is for commands that change nothing of it, and givenTask for the others.
	anyTask struct {
		Task string `arg:"" optional:"" help:"The task's id, or the beginning of it; by default the newest."`
	}
	givenTask struct {
		Task string `arg:"" help:"The task's id, or the beginning of it."`
	}

	taskList    struct{}
	taskShow    anyTask
	taskApprove givenTask
	taskMerge   givenTask
	taskCancel  givenTask
)

func (c *taskCommand) inProject(work func(project) error) error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	return inProject(db, c.Dir, work)
}

// change prints what work did, or with --json the task as it is afterwards.
func (c *taskCommand) change(name string, work func(p project, id string) (string, error)) error {
	if name == "" {
		return usage(errors.New("The task's id is empty. `transom task list` shows them."))
	}
	return c.inProject(func(p project) error {
		id, err := p.FindTask(name)
		if err != nil {
			return err
		}
		done, err := work(p, id)
		if err != nil {
			return err
		}
		sheet, err := p.LoadTask(context.Background(), id)
		if err != nil {
			return err
		}
		return show(c.JSON, sheet, func(text *page) { text.line("%s", done) })
	})
}

func (taskList) Run(c *taskCommand) error {
	return c.inProject(func(p project) error {
		list := p.Tasks()
		if len(list.Tasks) == 0 && !c.JSON {
			fmt.Fprintln(os.Stderr, `This project has no task yet. Make one with: transom run --mode plan "what you want"`)
		}
		return cmp.Or(show(c.JSON, list.Tasks, func(text *page) { text.tasks(list.Tasks) }), reportTaskFaults(list.Faults))
	})
}

func (s taskShow) Run(c *taskCommand) error {
	return c.inProject(func(p project) error {
		id, err := p.FindTask(s.Task)
		if err != nil {
			return err
		}
		sheet, err := p.LoadTask(context.Background(), id)
		if err != nil {
			return err
		}
		return cmp.Or(show(c.JSON, sheet, func(text *page) { text.task(sheet) }), reportTaskFaults(sheet.Faults))
	})
}

func reportTaskFaults(faults []knowledge.KnowledgeFault) error {
	for _, fault := range faults {
		fmt.Fprintln(os.Stderr, "transom:", oneLine(fault.Error()))
	}
	if len(faults) > 0 {
		return failure{code: exitError}
	}
	return nil
}

func (a taskApprove) Run(c *taskCommand) error {
	return c.change(a.Task, func(p project, id string) (string, error) {
		return fmt.Sprintf("The plan of %s is approved.", id), p.ApproveTask(id, "")
	})
}

func (m taskMerge) Run(c *taskCommand) error {
	return c.change(m.Task, func(p project, id string) (string, error) {
		interrupted, stop := interruptions()
		defer stop()
		return p.MergeTask(interrupted, "", id)
	})
}

func (a taskCancel) Run(c *taskCommand) error {
	return c.change(a.Task, func(p project, id string) (string, error) {
		return fmt.Sprintf("%s is cancelled. Approving it takes that back.", id), p.CancelTask(id)
	})
}

type taskVerify struct {
	Named          anyTask   `embed:""`
	PermissionMode string    `placeholder:"MODE" help:"What may run without asking: read-only, ask, edits or auto."`
	Overrides      overrides `embed:""`
}

func (v taskVerify) Run(c *taskCommand) error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	report := newReport(false, "")
	p, err := runCommand{PermissionMode: v.PermissionMode, Overrides: v.Overrides}.newProject(db, c.Dir, report)
	if err != nil {
		return err
	}
	defer p.Close()
	id, err := p.FindTask(v.Named.Task)
	if err != nil {
		return err
	}
	interrupted, stop := interruptions()
	defer stop()
	session := store.NewSessionID()
	if err := p.Verify(session, id); err != nil {
		return err
	}
	drive(interrupted, p, session, report)
	sheet, err := p.LoadTask(context.Background(), id)
	if err != nil {
		return err
	}
	return cmp.Or(show(c.JSON, sheet.Matrix, func(text *page) { text.matrix(sheet.Matrix) }), verifyOutcome(report, sheet.Matrix))
}

// verifyOutcome does not let a command that was kept from running pass for a success.
func verifyOutcome(report *report, matrix engine.TaskMatrix) error {
	report.mu.Lock()
	defer report.mu.Unlock()
	ended := report.result.RunEnded
	switch denied := slices.ContainsFunc(matrix.Rows, func(row engine.MatrixRow) bool { return row.Reason == engine.UncheckedDenied }); {
	case report.unsaved != nil:
		return report.unsaved
	case ended.Status == event.StatusNeedsInput || ended.Status == event.StatusDone && denied:
		return failure{code: exitNeedsUser, err: errors.New("A command was not allowed to run. Allow it with a rule, or pass --permission-mode auto.")}
	case ended.Problem != nil && ended.Problem.Code == event.ProblemRejected:
		return ended.Problem
	case ended.Problem != nil:
		return failure{code: exitCodes[ended.Status], err: ended.Problem}
	case ended.Status != event.StatusDone:
		return failure{code: exitCodes[ended.Status]}
	}
	return nil
}
