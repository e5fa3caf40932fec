package cli

import (
	"errors"
	"fmt"
	"os"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/worktree"
)

// worktreeFlag lets a run work in a copy of the project.
type worktreeFlag struct {
	Worktree bool `help:"Work in a git worktree, a copy of the project as it is now. An earlier session goes on there as a fork."`
}

// session returns the session to run, and the project as seen from the folder that it works in.
func (f worktreeFlag) session(p project, chosen earlier, origin store.SessionInfo) (_ project, id string, err error) {
	ctx, stop := interruptions()
	defer stop()
	// --worktree forks by itself.
	if id = origin.ID; !f.Worktree || chosen.Step != nil || origin.Dir != p.Root() || origin.Worktree != "" {
		if id, err = chosen.session(p.Engine, origin); err != nil {
			return p, "", err
		}
	}
	switch place := p.Workplace(ctx, id); {
	case f.Worktree && (place.Worktree == "" || place.Gone):
		if id, err = p.StartWorktree(ctx, id); ctx.Err() != nil {
			return p, "", failure{code: exitInterrupted, err: err}
		} else if errors.Is(err, worktree.ErrUnavailable) {
			return p, "", usage(err)
		} else if err != nil {
			return p, "", err
		}
	case place.Gone:
		return p, "", fmt.Errorf("The worktree of session %s has been removed. Go on in the project with --fork %[1]s, or in a new worktree with --worktree.", id)
	case len(place.Writers) > 0:
		fmt.Fprintf(os.Stderr, "transom: Session %s may be writing in this folder too. --worktree gives a run a copy of its own.\n", place.Writers[0].ID)
	}
	if place := p.Workplace(ctx, id); place.Worktree != "" {
		fmt.Fprintf(os.Stderr, "transom: Working in %s. `transom worktree merge %s` brings the work back.\n", plain(pathCell(place.Folder)), place.Worktree)
	}
	return p.of(id), id, nil
}

// worktreeEvent tells of set-ups and of what a merge left behind.
func (p *progress) worktreeEvent(payload event.Payload) {
	switch data := payload.(type) {
	case event.SetUpStarted:
		p.line("· Set up the worktree “%s”: %s", oneLine(data.Title), oneLine(data.Command))
	case event.WorktreeMerged:
		for _, conflict := range data.Conflicts {
			p.line("! Not merged: %s (%s)", pathCell(conflict.Path), worktree.Explain(conflict.Kind))
		}
		if len(data.Conflicts) > 0 {
			p.line("  The work is kept. See `transom worktree merge %s`.", data.Worktree)
		}
	}
}
