package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"transom/backend/event"
	"transom/backend/worktree"
)

// idleFor is how long a session keeps a clean worktree that it does not use.
const idleFor = 7 * 24 * time.Hour

// WorktreeInfo is a worktree as a list shows it.
type WorktreeInfo struct {
	Name    string                   `json:"name"`
	Title   string                   `json:"title"`
	Purpose worktree.WorktreePurpose `json:"purpose"`
	Folder  string                   `json:"folder"`
	Branch  string                   `json:"branch,omitempty"`
	// Session is the user's session that it belongs to.
	Session string    `json:"session"`
	Created time.Time `json:"created"`
	InUse   bool      `json:"inUse"`
	// Unmerged are the paths of its work, unless Problem says why they are unknown.
	Unmerged []string `json:"unmerged"`
	Problem  string   `json:"problem,omitempty"`
}

// Worktrees lists the project's worktrees, oldest first. The error names those that can't be listed.
func (e *Engine) Worktrees(ctx context.Context) ([]WorktreeInfo, error) {
	trees, err := e.sides.shelf.List()
	infos := []WorktreeInfo{}
	for _, tree := range trees {
		if !tree.Ready {
			continue
		}
		info := WorktreeInfo{
			Name: tree.Name, Title: e.titleOf(tree), Purpose: tree.Purpose, Folder: tree.Dir(), Branch: tree.Branch,
			Session: e.RootSession(tree.Session), Created: tree.Created, InUse: tree.InUse(),
		}
		var problem error
		if info.Unmerged, problem = tree.Unmerged(ctx); problem != nil {
			info.Problem = problem.Error()
		}
		infos = append(infos, info)
	}
	return infos, err
}

func (e *Engine) titleOf(tree *worktree.Tree) string {
	if info, err := e.options.Store.FindSession(tree.Session); err == nil && tree.Purpose == worktree.ForSession {
		return cmp.Or(info.Title, tree.Name)
	}
	return cmp.Or(tree.Title, tree.Name)
}

// UnmergedFile is a change that is only in a worktree.
type UnmergedFile struct {
	Path string `json:"path"`
	// Conflict is empty if it would merge as things stand.
	Conflict event.ConflictKind `json:"conflict,omitempty"`
	// Theirs is the worktree's change. Ours is what happened to the file in the project meanwhile, if that conflicts.
	Theirs  event.Diff             `json:"theirs"`
	Ours    *event.Diff            `json:"ours,omitempty"`
	Choices []event.ConflictChoice `json:"choices"`
}

// UnmergedFiles compares a worktree with the folder that it would be merged into. One that is gone has none.
func (e *Engine) UnmergedFiles(ctx context.Context, name string) ([]UnmergedFile, error) {
	files := []UnmergedFile{}
	tree, err := e.sides.shelf.Find(name)
	if errors.Is(err, worktree.ErrMissing) {
		return files, nil
	} else if err != nil {
		return nil, err
	}
	into, _ := e.destination(tree)
	plan, err := tree.Plan(ctx, into.options.Workspace)
	if err != nil {
		return nil, err
	}
	for _, planned := range plan.Files {
		file := UnmergedFile{Path: planned.Path.Name, Conflict: planned.Conflict, Theirs: planned.Diff(), Choices: planned.Choices()}
		if ours := planned.OurDiff(); file.Conflict != "" && (ours.Unified != "" || ours.Deleted) {
			file.Ours = &ours
		}
		files = append(files, file)
	}
	return files, nil
}

// RemoveWorktree deletes a worktree, and with force also one that holds unmerged work. A branch stays.
func (e *Engine) RemoveWorktree(ctx context.Context, name string, force bool) error {
	tree, err := e.sides.shelf.Find(name)
	if err != nil {
		return err
	}
	if tree.InUse() {
		return worktree.ErrInUse
	}
	if !force {
		if clean, err := tree.IsClean(ctx); !clean {
			return cmp.Or(err, fmt.Errorf("The worktree %s holds work that is not merged. Merge it, or pass --force to lose that work.", name))
		}
	}
	if side := e.sides.find(name); side != nil {
		side.shutSide()
	}
	return e.changed(tree.Remove(ctx))
}

// PruneWorktrees removes the clean worktrees that nobody needs. What it can't judge or remove stays, and is listed.
func (e *Engine) PruneWorktrees(ctx context.Context) error {
	trees, _ := e.sides.shelf.List()
	for _, tree := range trees {
		if ctx.Err() == nil && !e.isNeeded(tree) {
			_, _ = tree.RemoveIfClean(ctx)
		}
	}
	return ctx.Err()
}

func (e *Engine) isNeeded(tree *worktree.Tree) bool {
	if !tree.Ready || tree.Purpose == worktree.ForWorker {
		return false
	}
	if time.Since(tree.Created) < idleFor {
		return true
	}
	sessions, err := e.options.Store.Sessions(e.project().Root())
	for _, info := range sessions {
		if info.Worktree == tree.Dir() && time.Since(info.Updated) < idleFor || tree.Purpose != worktree.ForSession && info.ID == tree.Session {
			return true
		}
	}
	return err != nil
}
