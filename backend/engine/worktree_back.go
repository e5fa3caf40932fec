package engine

import (
	"context"
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
	"transom/backend/workspace"
	"transom/backend/worktree"
)

var errRunningInto = errors.New("The session that this work goes to is running. Stop it, or wait for it, and then try again.")

// MergeOutcome is a merge by the user. Session has it among its changes, and so can review and undo it.
type MergeOutcome struct {
	event.WorktreeMerged
	Session string `json:"session"`
	// Removed is set if nothing remained in the worktree.
	Removed bool `json:"removed"`
}

// destination returns the folder that a worktree's work goes to, and the session that takes it, if there is one yet.
func (e *Engine) destination(tree *worktree.Tree) (into *Engine, id string) {
	if id = e.RootSession(tree.Session); tree.Purpose == worktree.ForSession {
		id = e.currentSequel(tree)
	}
	if into = e.Of(id); id == "" || into.isGone() || e.options.Store.CheckOpen(id, true) != nil {
		return e.project(), ""
	}
	return into, id
}

// currentSequel is empty if the conversation in the worktree has gone on since it was last merged.
func (e *Engine) currentSequel(tree *worktree.Tree) string {
	sequel, err := e.options.Store.FindSession(tree.Sequel)
	if latest, _ := e.latestIn(tree); err != nil || latest.Updated.After(sequel.Created) {
		return ""
	}
	return sequel.ID
}

// latestIn returns the user's session that worked in a worktree last, which has no id if there is none.
func (e *Engine) latestIn(tree *worktree.Tree) (store.SessionInfo, error) {
	sessions, err := e.options.Store.Sessions(e.ProjectRoot())
	for _, info := range sessions {
		if info.Worktree == tree.Dir() {
			return info, nil
		}
	}
	return store.SessionInfo{}, err
}

// receive gives work the log of the session that takes a worktree's work. A session that worked in the worktree goes on in the project as a fork.
func (e *Engine) receive(ctx context.Context, name string, work func(into *Engine, log *session.Log, tree *worktree.Tree) error) (id string, removed bool, err error) {
	tree, err := e.sides.shelf.Find(name)
	switch {
	case err != nil:
		return "", false, err
	case tree.Branch != "":
		return "", false, fmt.Errorf("This worktree's work is committed on the branch %s. Merge that branch with its task, or with git.", tree.Branch)
	case tree.InUse():
		return "", false, worktree.ErrInUse
	}
	into, id := e.destination(tree)
	if id == "" {
		if id, err = into.sequelOf(tree); err != nil {
			return "", false, err
		}
	}
	if err := into.caughtUp(ctx, id, errRunningInto, func(log *session.Log) error { return work(into, log, tree) }); err != nil {
		return id, false, err
	}
	return id, e.RemoveWorktree(ctx, name, false) == nil, nil
}

// sequelOf makes a session in the project to take a worktree's work.
func (e *Engine) sequelOf(tree *worktree.Tree) (id string, err error) {
	latest, err := e.latestIn(tree)
	if id = store.NewSessionID(); latest.ID != "" {
		err = e.forkAs(id, latest, 0)
	} else if err == nil {
		_, err = e.options.Store.CreateSession(id, e.Root(), session.TitleOf("Merge "+e.titleOf(tree)), 0, event.SessionStarted{Dir: e.Root()})
	}
	if err != nil {
		return "", err
	}
	if tree.Purpose == worktree.ForSession {
		tree.Sequel = id
	} else {
		tree.Session = id
	}
	return id, e.changed(tree.Save())
}

// MergeWorktree merges what fits of a worktree's work, and removes the worktree unless conflicts remain.
func (e *Engine) MergeWorktree(ctx context.Context, name string) (outcome MergeOutcome, err error) {
	outcome.Session, outcome.Removed, err = e.receive(ctx, name, func(into *Engine, log *session.Log, _ *worktree.Tree) (err error) {
		outcome.WorktreeMerged, err = into.takeWorktree(ctx, log, name)
		return err
	})
	return outcome, err
}

var choiceNotices = map[event.ConflictChoice]string{
	event.ChoiceTheirs:  "The user took the worktree's version of %s. Read it again before you change it.",
	event.ChoiceMine:    "The user kept %s as it is, without the worktree's change.",
	event.ChoiceMarkers: "The user had both sides of %s written into it, between conflict markers.",
}

// SettleConflict carries out the user's choice for one unmerged file, and returns the session that has it among its changes.
func (e *Engine) SettleConflict(ctx context.Context, name, path string, choice event.ConflictChoice) (id string, err error) {
	if choiceNotices[choice] == "" {
		return "", fmt.Errorf("%q is not a choice. Use theirs, mine or markers.", choice)
	}
	id, _, err = e.receive(ctx, name, func(into *Engine, log *session.Log, tree *worktree.Tree) error {
		plan, err := tree.Plan(ctx, into.options.Workspace)
		if err != nil {
			return err
		}
		if err := plan.Choose(ctx, path, choice); err != nil {
			return err
		}
		if err := into.applyForUser(ctx, log, tree, plan); err != nil {
			return err
		}
		if left := plan.Conflicts(); len(left) > 0 {
			return fmt.Errorf("%s was left alone: %s.", path, worktree.Explain(left[0].Kind))
		}
		return log.Append(event.ConflictSettled{Worktree: name, Path: path, Choice: choice, Notice: fmt.Sprintf(choiceNotices[choice], workspace.QuoteName(path))})
	})
	return id, err
}
