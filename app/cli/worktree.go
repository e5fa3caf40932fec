package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/worktree"
)

type worktreeCommand struct {
	Dir  string `default:"." help:"The project's folder."`
	JSON bool   `help:"Print the same as JSON."`

	List   worktreeList   `cmd:"" default:"1" help:"List a project's worktrees and their unmerged files; the word list may be left out."`
	Merge  worktreeMerge  `cmd:"" help:"Bring a worktree's work into the project, and remove it unless conflicts remain."`
	Remove worktreeRemove `cmd:"" help:"Delete a worktree. Its branch, if it has one, stays."`
}

func (c *worktreeCommand) with(work func(context.Context, project) error) error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	ctx, stop := interruptions()
	defer stop()
	return inProject(db, c.Dir, func(p project) error { return work(ctx, p) })
}

type worktreeList struct{}

func (worktreeList) Run(c *worktreeCommand) error {
	return c.with(func(ctx context.Context, p project) error {
		if err := p.PruneWorktrees(ctx); err != nil {
			return err
		}
		all, faults := p.Worktrees(ctx)
		if len(all) == 0 && faults == nil && !c.JSON {
			fmt.Fprintln(os.Stderr, oneLine(p.Root()), "has no worktrees. `transom run --worktree` starts one.")
		}
		return errors.Join(faults, show(c.JSON, all, func(text *page) {
			for _, each := range all {
				text.worktree(each)
			}
		}))
	})
}

func (p *page) worktree(info engine.WorktreeInfo) {
	state := plural(len(info.Unmerged), "file") + " not merged"
	switch {
	case info.Problem != "":
		state = oneLine(info.Problem)
	case info.Branch != "":
		state = "on the branch " + oneLine(info.Branch)
	}
	p.line("%s  %s · %s%s", info.Name, oneLine(info.Title), state, mark(info.InUse, "in use"))
	p.line("  %s", pathCell(info.Folder))
}

type worktreeMerge struct {
	Name    string   `arg:"" help:"The worktree's name."`
	Theirs  []string `placeholder:"PATH" sep:"none" help:"Let the worktree win where this file conflicts. May be repeated."`
	Mine    []string `placeholder:"PATH" sep:"none" help:"Keep this file as it is, and drop the worktree's change. May be repeated."`
	Markers []string `placeholder:"PATH" sep:"none" help:"Write both sides into this file, between conflict markers. May be repeated."`
}

func (m worktreeMerge) Run(c *worktreeCommand) error {
	return c.with(func(ctx context.Context, p project) error {
		outcome, err := m.merge(ctx, p)
		if err != nil {
			return err
		}
		if err := show(c.JSON, outcome, func(text *page) { text.mergeOutcome(outcome) }); err != nil || len(outcome.Conflicts) == 0 {
			return err
		}
		return failure{code: exitNeedsUser}
	})
}

// merge checks all choices, carries them out, and then merges the rest.
func (m worktreeMerge) merge(ctx context.Context, p project) (outcome engine.MergeOutcome, err error) {
	chosen, err := m.choices(ctx, p)
	if err != nil {
		return outcome, err
	}
	outcome.Worktree, outcome.Merged, outcome.Conflicts, outcome.Removed = m.Name, []string{}, []event.Conflict{}, true
	var written []string
	for _, each := range chosen {
		if outcome.Session, err = p.SettleConflict(ctx, m.Name, each.Path, each.Choice); err != nil {
			return outcome, err
		}
		if each.Choice != event.ChoiceMine {
			written = append(written, each.Path)
		}
	}
	// The last choice may have left nothing of the worktree.
	if rest, err := p.MergeWorktree(ctx, m.Name); err == nil {
		outcome = rest
	} else if len(chosen) == 0 || !errors.Is(err, worktree.ErrMissing) {
		return outcome, err
	}
	outcome.Merged, outcome.Notice = append(outcome.Merged, written...), ""
	return outcome, nil
}

func (m worktreeMerge) choices(ctx context.Context, p project) (chosen []event.ConflictSettled, err error) {
	if len(m.Theirs)+len(m.Mine)+len(m.Markers) == 0 {
		return nil, nil
	}
	files, err := p.UnmergedFiles(ctx, m.Name)
	if err != nil {
		return nil, err
	}
	for choice, paths := range map[event.ConflictChoice][]string{event.ChoiceTheirs: m.Theirs, event.ChoiceMine: m.Mine, event.ChoiceMarkers: m.Markers} {
		for _, given := range paths {
			path, found := p.find(given, func(name string) bool {
				return slices.ContainsFunc(files, func(file engine.UnmergedFile) bool { return file.Path == name })
			})
			if !found {
				return nil, usage(fmt.Errorf("The worktree %q has no unmerged change to %q. `transom worktree list --json` names the files that do.", m.Name, given))
			}
			if slices.ContainsFunc(chosen, func(other event.ConflictSettled) bool { return other.Path == path }) {
				return nil, usage(fmt.Errorf("%q is named twice. Make one choice for each file.", given))
			}
			chosen = append(chosen, event.ConflictSettled{Path: path, Choice: choice})
		}
	}
	slices.SortFunc(chosen, func(a, b event.ConflictSettled) int { return strings.Compare(a.Path, b.Path) })
	return chosen, nil
}

func (p *page) mergeOutcome(outcome engine.MergeOutcome) {
	for _, path := range outcome.Merged {
		p.line("merged    %s", pathCell(path))
	}
	for _, conflict := range outcome.Conflicts {
		p.line("conflict  %s: %s", pathCell(conflict.Path), worktree.Explain(conflict.Kind))
	}
	if len(outcome.Merged) > 0 {
		p.line("`transom review %s` shows the merge, and can undo it.", outcome.Session)
	}
	if outcome.Removed {
		p.line("The worktree is removed.")
	} else if len(outcome.Conflicts) > 0 {
		p.line("The worktree's versions are in %s. Merge again with --theirs, --mine or --markers and a path.", pathCell(outcome.Folder))
	}
}

type worktreeRemove struct {
	Name  string `arg:"" help:"The worktree's name."`
	Force bool   `help:"Delete it even if it holds work that is not merged."`
}

func (r worktreeRemove) Run(c *worktreeCommand) error {
	return c.with(func(ctx context.Context, p project) error {
		if err := p.RemoveWorktree(ctx, r.Name, r.Force); err != nil {
			return err
		}
		return show(c.JSON, map[string]string{"removed": r.Name}, func(text *page) { text.line("Removed %s.", r.Name) })
	})
}
