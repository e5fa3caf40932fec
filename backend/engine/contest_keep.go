package engine

import (
	"context"
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/worktree"
)

// KeepEntry brings an entry's changes into the project and removes the worktrees; number 0 keeps none.
// An empty contestID is the session's latest. Entries that are still at work are stopped.
func (e *Engine) KeepEntry(ctx context.Context, id, contestID string, number int) (decided event.ContestDecided, err error) {
	c, err := e.decidable(id, contestID, number)
	if err != nil {
		return decided, err
	}
	if active := e.running(id); active != nil && active.log.State().Job == event.JobContest {
		active.stop()
		<-active.done
	}
	err = e.caughtUp(ctx, id, errContestRunning, func(log *session.Log) error {
		// Another window may have decided meanwhile.
		if c, err = e.decidable(id, c.Contest, number); err != nil {
			return err
		}
		decided = event.ContestDecided{Contest: c.Contest, Kept: number}
		if number > 0 {
			if decided.Conflicts, err = e.takeEntry(ctx, log, c, number); err != nil {
				return err
			}
		}
		decided.Notice = c.decidedNotice(decided)
		return log.Append(decided)
	})
	if err == nil {
		e.removeEntries(ctx, c, decided)
	}
	return decided, err
}

func (e *Engine) decidable(id, contestID string, number int) (*contest, error) {
	c, err := e.findContest(id, contestID)
	if err != nil {
		return nil, err
	}
	if err := c.mayKeep(number); err != nil {
		return nil, err
	}
	if number > 0 && e.planning(id) {
		return nil, errContestPlanning
	}
	return c, nil
}

// takeEntry merges what the worktree holds now, which the user may have added to since the entry ended.
func (e *Engine) takeEntry(ctx context.Context, log *session.Log, c *contest, number int) (conflicts []string, err error) {
	entry := c.Entries[number-1]
	if e.running(entry.Child) != nil {
		return nil, fmt.Errorf("Entry %d is at work again. Stop it, or wait for it, and then keep it.", number)
	}
	merged, err := e.takeWorktree(ctx, log, entryTree(entry))
	if missing := errors.Is(err, worktree.ErrMissing); missing && c.results[number-1].Files == 0 {
		return nil, nil
	} else if missing {
		return nil, errors.New("That entry's worktree has been removed, so its changes can't be brought in. Keep another, or none.")
	}
	for _, conflict := range merged.Conflicts {
		conflicts = append(conflicts, conflict.Path)
	}
	return conflicts, err
}

// removeEntries leaves the kept entry's worktree for as long as it holds conflicts.
func (e *Engine) removeEntries(ctx context.Context, c *contest, decided event.ContestDecided) {
	for i, entry := range c.Entries {
		if i+1 == decided.Kept && len(decided.Conflicts) > 0 {
			continue
		}
		tree, err := e.sides.shelf.Find(entryTree(entry))
		if err == nil {
			err = e.At(tree.Dir()).removeWorktree(ctx)
		}
		if err != nil && !errors.Is(err, worktree.ErrMissing) {
			e.options.Notice(fmt.Sprintf("The worktree of entry %d is left over. %v", i+1, err))
		}
	}
}
