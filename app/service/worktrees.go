package service

import (
	"transom/backend/engine"
	"transom/backend/event"
)

// Worktrees is the open project's worktrees.
type Worktrees struct{ app *App }

// Place says where a session works, and who else writes there.
func (s *Worktrees) Place(session string) (engine.Workplace, error) {
	return withProject(s.app, func(p *openProject) (engine.Workplace, error) { return p.engine.Workplace(s.app.ctx, session), nil })
}

// Start gives a session a worktree, and returns the session that works there: itself if it is new, or else a fork.
// The set-up's output comes as the session's deltas, and Agent.Stop ends it.
func (s *Worktrees) Start(session string) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) { return p.engine.StartWorktree(s.app.ctx, session) })
}

// WorktreeList has the worktrees, and in Problem what is wrong with any that it lacks.
type WorktreeList struct {
	Worktrees []engine.WorktreeInfo `json:"worktrees"`
	Problem   string                `json:"problem"`
}

// List returns the project's worktrees, oldest first.
func (s *Worktrees) List() (WorktreeList, error) {
	return withProject(s.app, func(p *openProject) (list WorktreeList, _ error) {
		var problem error
		if list.Worktrees, problem = p.engine.Worktrees(s.app.ctx); problem != nil {
			list.Problem = problem.Error()
		}
		return list, nil
	})
}

// Unmerged returns the changes that are only in a worktree.
func (s *Worktrees) Unmerged(name string) ([]engine.UnmergedFile, error) {
	return withProject(s.app, func(p *openProject) ([]engine.UnmergedFile, error) { return p.engine.UnmergedFiles(s.app.ctx, name) })
}

// Merge merges what fits, and removes the worktree unless conflicts remain.
func (s *Worktrees) Merge(name string) (engine.MergeOutcome, error) {
	return withProject(s.app, func(p *openProject) (engine.MergeOutcome, error) { return p.engine.MergeWorktree(s.app.ctx, name) })
}

// Settle carries out a choice for one unmerged file, and returns the session that can undo it.
func (s *Worktrees) Settle(name, path string, choice event.ConflictChoice) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) { return p.engine.SettleConflict(s.app.ctx, name, path, choice) })
}

// Discard deletes a worktree with whatever work it holds.
func (s *Worktrees) Discard(name string) error {
	return s.app.do(func(p *openProject) error { return p.engine.RemoveWorktree(s.app.ctx, name, true) })
}
