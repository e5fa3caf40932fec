package git

import (
	"context"
	"slices"
	"strings"
)

// Stage stages the named files, which marks a conflict as resolved. Nil stands for all changes but conflicts.
func (w Writer) Stage(ctx context.Context, paths []string) error {
	state, err := w.State(ctx)
	if err != nil {
		return err
	}
	changes := pick(state.Unstaged, paths)
	if paths != nil {
		changes = append(changes, pick(state.Conflicted, paths)...)
	}
	return w.stage(ctx, changes)
}

// Unstage returns the named files, or all for nil, to what HEAD has. The files themselves stay as they are.
func (w Writer) Unstage(ctx context.Context, paths []string) error {
	state, err := w.State(ctx)
	if err != nil {
		return err
	}
	return w.setEntries(ctx, asCommitted(pick(state.Staged, paths)))
}

// stage uses update-index, since `git add` would take a name for a whole folder, and time that grows with the square of their number.
func (w Writer) stage(ctx context.Context, changes []GitChange) error {
	var present, gone []string
	for _, change := range withoutRenames(changes) {
		if change.Kind == Deleted {
			gone = append(gone, change.name)
		} else {
			present = append(present, strings.TrimSuffix(change.name, "/"))
		}
	}
	if err := w.refuseFiltered(ctx, present); err != nil {
		return err
	}
	if err := w.updateIndex(ctx, present, "--add", "--remove", "--replace", "--stdin"); err != nil {
		return err
	}
	return w.updateIndex(ctx, gone, "--force-remove", "--stdin")
}

func (w Writer) setEntries(ctx context.Context, entries []string) error {
	return w.updateIndex(ctx, entries, "--index-info")
}

func (w Writer) updateIndex(ctx context.Context, lines []string, options ...string) error {
	if len(lines) == 0 {
		return nil
	}
	_, err := w.write(ctx, terminated(lines), slices.Concat([]string{"update-index", "-z"}, options)...)
	return err
}

// asCommitted gives the index entries that undo staged changes.
func asCommitted(changes []GitChange) (entries []string) {
	for _, change := range withoutRenames(changes) {
		entries = append(entries, change.committed+"\t"+change.name)
	}
	return entries
}

// asStaged gives the index entries that stage the changes again.
func asStaged(changes []GitChange) (entries []string) {
	for _, change := range withoutRenames(changes) {
		entries = append(entries, change.staged+"\t"+change.name)
	}
	return entries
}

// withoutRenames gives each side of a rename as a change of its own.
func withoutRenames(changes []GitChange) (plain []GitChange) {
	for _, change := range changes {
		if change.Kind != Renamed {
			plain = append(plain, change)
			continue
		}
		// An entry of mode 0 removes a file, and needs any well-formed id.
		_, id, _ := strings.Cut(change.staged, " ")
		plain = append(plain,
			GitChange{Kind: Deleted, Path: change.From, name: change.oldName, committed: change.committed, staged: "0 " + id},
			GitChange{Kind: Added, Path: change.Path, name: change.name, committed: "0 " + id, staged: change.staged})
	}
	return plain
}
