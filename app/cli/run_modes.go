package cli

import (
	"errors"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/permission"
	"transom/backend/store"
)

// modeFlags choose the mode of a run, and its task.
type modeFlags struct {
	Mode           string `placeholder:"MODE" help:"work, plan (write a plan, and change no code) or execute (carry out an approved plan). A resumed session keeps its own."`
	Task           string `placeholder:"ID" help:"The task to plan or to carry out; by default the session's, or the only one."`
	Approve        bool   `help:"Approve the task's plan as it is: before it is carried out, or once it is written."`
	CommitExisting bool   `help:"With --mode execute, where the folder's files are in no commit yet, commit them as they are first."`
}

func (f modeFlags) mode() event.WorkMode { return event.WorkMode(strings.ToLower(f.Mode)) }

func (f modeFlags) executes() bool { return f.mode() == event.ModeExecute }

func (f modeFlags) check(editing, apart bool) error {
	plans := f.mode() == event.ModePlan
	switch {
	case f.Mode != "" && f.mode() != event.ModeWork && !plans && !f.executes():
		return usage(fmt.Errorf("%q is not a mode. Use work, plan or execute; what the agent may do is --permission-mode.", f.Mode))
	case (f.Task != "" || f.Approve) && !plans && !f.executes():
		return usage(errors.New("--task and --approve go with --mode plan or --mode execute."))
	case f.CommitExisting && !f.executes():
		return usage(errors.New("--commit-existing goes with --mode execute."))
	case f.executes() && (editing || apart):
		return usage(errors.New("--mode execute has a worktree of its own and replaces no message. Leave out --worktree and --edit."))
	}
	return nil
}

// named is the task of --task, or "".
func (f modeFlags) named(p project) (string, error) {
	if f.Task == "" {
		return "", nil
	}
	id, err := p.FindTask(f.Task)
	if err != nil {
		return "", usage(err)
	}
	return id, nil
}

func (f modeFlags) enter(p project, id string) error {
	task, err := f.named(p)
	if f.Mode != "" && err == nil {
		_, err = p.EnterMode(id, f.mode(), task)
	}
	return err
}

// execution settles the task, and the session to run it in: unless one was chosen, the one that has its workers.
func (f modeFlags) execution(p project, id string, chosen bool) (task, session string, err error) {
	if task, err = f.named(p); task == "" && err == nil {
		if task, err = p.TaskOf(id); task == "" && err == nil {
			task, err = p.ObviousTask(f.Approve)
		}
	}
	if err == nil && f.Approve {
		err = p.ApproveTask(task, "")
	}
	if err != nil {
		return "", "", err
	}
	if err := p.Knowledge().CheckApproved(task); errors.Is(err, knowledge.ErrNotApproved) {
		return "", "", &event.Problem{Code: event.ProblemNeedsUser, Cause: err.Error(), Remedy: "`transom task show " + task + "` shows it, and --approve approves it."}
	}
	progress, _ := p.Knowledge().Progress(task) // Execute says what is wrong with it
	if last, err := p.db.FindSession(progress.Session); err == nil && !chosen && isFree(last, p.Root()) {
		id = last.ID
	}
	return task, id, nil
}

func isFree(session store.SessionInfo, dir string) bool {
	return session.Folder() == dir && session.Trashed == nil && !session.Elsewhere
}

// advice names the plan that a run has written, and the command that comes next.
func (c runCommand) advice(p project, id string, report *report) (string, error) {
	mode, err := p.Mode(id)
	if err != nil || mode.Task == "" {
		return "", err
	}
	if strings.EqualFold(c.PermissionMode, string(permission.ReadOnly)) {
		c.PermissionMode = "" // it will do for planning, but not for what comes next
	}
	where := ""
	if c.Dir != "" || c.Earlier.given() {
		where = " --dir " + quoted(p.ProjectRoot())
	}
	next, ended := "transom run --mode execute --task "+mode.Task+where+c.repeatedFlags(), report.outcome()
	if ended.Problem != nil && ended.Problem.Code == event.ProblemUncommitted {
		return "To have them committed first: " + next + " --commit-existing", nil
	}
	dossier, err := p.Knowledge().Dossier(mode.Task)
	switch {
	case err != nil || mode.Mode != event.ModePlan || ended.Status != event.StatusDone || len(dossier.Plan.Steps) == 0:
		return "", nil //nolint:nilerr // a task that is gone has no next command
	case c.Modes.Approve:
		err = p.ApproveTask(mode.Task, dossier.Digest)
	case !dossier.Approved:
		next += " --approve"
	}
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("\nTask: %s\nRead its plan: transom task show %[1]s%s\nCarry it out: %s", mode.Task, where, next), nil
}

func (r *report) outcome() event.RunEnded {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.result.RunEnded
}

// refuse ends a command that began no run because it needs the user.
func (r *report) refuse(problem *event.Problem) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.RunEnded = event.RunEnded{Status: event.StatusNeedsInput, Problem: problem}
	if r.progress == nil {
		_ = printJSON(r.result) // the exit code says it too
	}
	return failure{code: exitNeedsUser, err: problem}
}
