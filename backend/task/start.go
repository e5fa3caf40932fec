package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/knowledge"
	"transom/backend/permission"
)

// Project is the user's own folder.
type Project struct {
	Dir string
	Git func(context.Context) (git.Writer, error)
}

// startTrailer marks the commit that an empty folder is given.
const startTrailer = "Transom-Start: empty"

// clutter does not make a folder any less empty.
var clutter = []string{".git", ".transom", ".DS_Store", "Thumbs.db", "desktop.ini"}

func (p Project) contents() (names []string, err error) {
	entries, err := os.ReadDir(p.Dir)
	for _, entry := range entries {
		if !slices.Contains(clutter, entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// found gives the project a commit to branch from. The user's files go into it only with their word.
func (p Project) found(ctx context.Context, mayCommitAll bool) (notes []string, err error) {
	w, err := p.Git(ctx)
	lacking := errors.Is(err, git.ErrNoRepository) || err == nil && w.Ignored(ctx)
	if !lacking {
		if err != nil {
			return nil, err
		}
		if head, err := w.CommitOf(ctx, "HEAD"); head != "" || err != nil {
			return nil, err
		}
	}
	files, err := p.contents()
	if err != nil {
		return nil, err
	}
	if len(files) > 0 && !mayCommitAll {
		return nil, &event.Problem{
			Code:   event.ProblemUncommitted,
			Cause:  fmt.Sprintf("A plan is carried out on a git branch, and this folder's files are in no commit yet: %s.", naming(files)),
			Remedy: "Commit them yourself, or have them committed as they are with /agent --commit-existing.",
		}
	}
	if lacking {
		if err := git.Init(ctx, p.Dir); err != nil {
			return nil, err
		}
		if w, err = p.Git(ctx); err != nil {
			return nil, err
		}
		notes = append(notes, "This folder is now a git repository.")
	}
	more, err := firstCommit(ctx, w, len(files) > 0)
	return append(notes, more...), err
}

func firstCommit(ctx context.Context, w git.Writer, withFiles bool) (notes []string, err error) {
	var paths, guarded []string
	if withFiles {
		all, err := uncommitted(ctx, w)
		if err != nil {
			return nil, err
		}
		for _, name := range all {
			if permission.Sensitive(name) || strings.HasSuffix(name, "/") {
				guarded = append(guarded, name)
			} else {
				paths = append(paths, name)
			}
		}
	}
	if len(guarded) > 0 {
		notes = append(notes, "Not committed, since they may hold secrets or are repositories: "+naming(guarded)+".")
	}
	if len(paths) > 0 {
		w, _ = w.Identified(ctx)
		outcome, err := w.CommitOnly(ctx, "Add the files as they were", paths)
		return append(notes, fmt.Sprintf("Your files are in its first commit, %s.", outcome.Commit)), err
	}
	empty, err := w.TreeOf(ctx, "")
	if err != nil {
		return nil, err
	}
	commit, err := w.NewCommit(ctx, empty, "Start the project\n\n"+startTrailer)
	if err != nil {
		return nil, err
	}
	return notes, w.SetRef(ctx, "HEAD", commit)
}

// uncommitted lists the user's changed files in the project. Transom's own don't count.
func uncommitted(ctx context.Context, w git.Writer) (paths []string, err error) {
	state, err := w.State(ctx)
	for _, change := range slices.Concat(state.Conflicted, state.Staged, state.Unstaged) {
		if !strings.HasPrefix(change.Path, "../") && !strings.HasPrefix(change.Path, knowledge.Folder+"/") {
			paths = append(paths, change.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), err
}

// Begin gives the task its branch and marks it as running. It touches no file of the user's, and is the same for a resumed task.
func (x *Execution) Begin(ctx context.Context, p Project, mayCommitAll bool) error {
	if err := x.refresh(); err != nil {
		return err
	}
	notes, err := p.found(ctx, mayCommitAll)
	if err != nil {
		return ProblemOf(err)
	}
	w, err := p.Git(ctx)
	if err != nil {
		return err
	}
	if err := x.branchOff(ctx, w); err != nil {
		return ProblemOf(err)
	}
	unseen, _ := uncommitted(ctx, w) // only for a remark
	d := x.dossier
	return x.Crew.Record(event.ExecutionStarted{
		Task: x.ID, Title: d.Task.Title, Branch: x.branch(), Steps: len(d.Plan.Steps), Committed: Committed(d), Unseen: len(unseen), Notes: notes,
	})
}

// branchOff notes the base before it makes the branch, so a branch with no base on record is not the task's.
func (x *Execution) branchOff(ctx context.Context, w git.Writer) error {
	ref, base := "refs/heads/"+x.branch(), x.dossier.Task.BaseCommit
	tip, err := w.CommitOf(ctx, ref)
	if err != nil {
		return err
	}
	if tip != "" && base == "" {
		return needsUser(fmt.Sprintf("There is already a branch %s, which this task did not make.", x.branch()), "Rename or delete it, then send /agent.")
	}
	start := tip
	if tip == "" {
		if start, err = x.lastCommit(ctx, w); err != nil {
			return err
		}
		if Committed(x.dossier) == 0 {
			base = start
		}
	}
	if _, err := x.Knowledge.UpdateTask(x.by(), x.ID, func(task *knowledge.Task) error {
		task.Status, task.Branch, task.BaseCommit = knowledge.TaskRunning, x.branch(), cmp.Or(base, start)
		return nil
	}); err != nil {
		return err
	}
	if _, err := x.Knowledge.UpdateProgress(x.by(), x.ID, func(progress *knowledge.TaskProgress) error {
		progress.Session, progress.Note, progress.Merged = x.Session, "", false
		progress.BaseBranch = cmp.Or(progress.BaseBranch, git.Branch(w.Top()))
		return nil
	}); err != nil || tip != "" {
		return err
	}
	return w.SetRef(ctx, ref, start)
}

// lastCommit is where a branch that is missing begins: at HEAD, unless that lacks steps that were committed.
func (x *Execution) lastCommit(ctx context.Context, w git.Writer) (string, error) {
	revision := "HEAD"
	for _, progress := range x.dossier.Progress.Steps {
		if progress.State == knowledge.StepDone && progress.Commit != "" {
			revision = progress.Commit
		}
	}
	if merged, _ := w.Contains(ctx, revision); merged {
		revision = "HEAD"
	}
	commit, err := w.CommitOf(ctx, revision)
	if commit == "" && err == nil {
		err = needsUser(fmt.Sprintf("The branch %s is gone, and its commits are not in this repository.", x.branch()),
			"Fetch the branch, or delete "+knowledge.TaskFolder(x.ID)+"/progress.json to start over.")
	}
	return commit, err
}
