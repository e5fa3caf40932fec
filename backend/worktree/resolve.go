package worktree

import (
	"context"
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/git"
)

// Choices lists what the user can do with the file.
func (f *File) Choices() []event.ConflictChoice {
	switch {
	case f.change.ID == "":
		return []event.ConflictChoice{}
	case f.Conflict == event.ConflictBlocked, f.Conflict == event.ConflictUnwritable, f.Conflict == event.ConflictRepository, f.Conflict == event.ConflictUnsaved:
		return []event.ConflictChoice{event.ChoiceMine}
	case f.clashesAsText():
		return []event.ConflictChoice{event.ChoiceTheirs, event.ChoiceMine, event.ChoiceMarkers}
	}
	return []event.ConflictChoice{event.ChoiceTheirs, event.ChoiceMine}
}

func (f *File) clashesAsText() bool {
	_, oursIsText := f.ours.text()
	_, theirsIsText := f.theirs.text()
	return oursIsText && theirsIsText && (f.Conflict == event.ConflictText || f.Conflict == event.ConflictAdded)
}

// Choose narrows the plan to one file, which it settles as the user says.
func (p *Plan) Choose(ctx context.Context, path string, choice event.ConflictChoice) (err error) {
	// JSON replaces the bytes of a name that are not UTF-8.
	at := slices.IndexFunc(p.Files, func(f *File) bool { return f.Path.Name == path || string([]rune(f.Path.Name)) == path })
	if at < 0 {
		return fmt.Errorf("The worktree has no unmerged change to %s.", path)
	}
	f := p.Files[at]
	if obstacle := p.obstacle(f); obstacle != "" && choice != event.ChoiceMine {
		return fmt.Errorf("%s was left alone: %s.", path, Explain(obstacle))
	}
	switch {
	case !slices.Contains(f.Choices(), choice):
		return fmt.Errorf("%s can't be settled in this way. Copy what you need from %s.", path, p.tree.Dir())
	case choice == event.ChoiceMine:
		f.result = f.ours
	case f.clashesAsText():
		f.result, err = f.forced(ctx, choice == event.ChoiceTheirs)
	case f.Conflict != "":
		f.result = f.theirs
	}
	f.Conflict, p.Files = "", []*File{f}
	return err
}

// forced merges past the clashes, in the encoding and line ends of the folder's file.
func (f *File) forced(ctx context.Context, preferTheirs bool) (version, error) {
	if preferTheirs && f.base.form == absent {
		return f.theirs, nil
	}
	base, _ := f.base.text()
	ours, _ := f.ours.text()
	theirs, _ := f.theirs.text()
	text, err := git.MergeText(ctx, base.Text, ours.Text, theirs.Text, preferTheirs)
	if err != nil {
		return version{}, err
	}
	file, err := ours.WithText(text)
	if err != nil {
		return version{}, fmt.Errorf("%s can't hold both sides: %w.", f.Path.Name, err)
	}
	return version{form: regular, data: file.Bytes(), executable: mergedMode(f.base, f.ours, f.theirs)}, nil
}
