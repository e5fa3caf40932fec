package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/undo"
)

type reviewCommand struct {
	Session string   `arg:"" help:"The session's id, or its beginning."`
	Keep    *string  `xor:"verdict" placeholder:"PATH" help:"Mark a file's changes as kept."`
	Undo    *string  `xor:"verdict" placeholder:"PATH" help:"Undo a file's changes."`
	Redo    bool     `xor:"verdict" help:"Take back the latest undo."`
	Hunk    []string `placeholder:"ID" help:"Keep or undo only this hunk. May be repeated."`
	JSON    bool     `help:"Print the same as JSON."`
}

// shownReview is a review with the lines of each hunk.
type shownReview struct {
	Files     []shownFile       `json:"files"`
	Uncovered []event.Uncovered `json:"uncovered"`
}

type shownFile struct {
	undo.ReviewFile
	Hunks []shownHunk `json:"hunks"`
}

type shownHunk struct {
	undo.ReviewHunk
	Old string `json:"old"`
	New string `json:"new"`
}

func (c reviewCommand) Run() error {
	if len(c.Hunk) > 0 && c.Keep == nil && c.Undo == nil {
		return usage(errors.New("--hunk needs its file: add --keep PATH or --undo PATH."))
	}
	return inSession(c.Session, func(p project, id string) error {
		done, err := c.settle(p, id)
		if err != nil {
			return err
		}
		if done != "" && !c.JSON {
			_, err := fmt.Println(oneLine(done))
			return err
		}
		review, err := p.reviewWithHunks(id)
		if err != nil {
			return err
		}
		return show(c.JSON, review, review.describe)
	})
}

// settle carries out the verdict, if there is one, and says what it did.
func (c reviewCommand) settle(p project, id string) (done string, err error) {
	request, given := undo.ReviewRequest{Action: event.ReviewKeep, Hunks: c.Hunk}, c.Keep
	switch {
	case c.Redo:
		return "Took back the latest undo.", p.SettleReview(id, undo.ReviewRequest{Action: event.ReviewRedo})
	case c.Undo != nil:
		request.Action, given = event.ReviewUndo, c.Undo
	case c.Keep == nil:
		return "", nil
	}
	review, err := p.Review(context.Background(), id)
	if err != nil {
		return "", err
	}
	var found bool
	if request.Path, found = p.find(*given, func(name string) bool {
		return slices.ContainsFunc(review.Files, func(file undo.ReviewFile) bool { return file.Path == name })
	}); !found {
		return "", usage(fmt.Errorf("%q holds none of this session's changes. `transom review %s` lists the files that do.", *given, id))
	}
	what := "the changes to " + request.Path
	if len(c.Hunk) > 0 {
		what = plural(len(c.Hunk), "hunk") + " of " + request.Path
	}
	if done = "Kept " + what + "."; c.Undo != nil {
		done = fmt.Sprintf("Undid %s. `transom review %s --redo` takes this back.", what, id)
	}
	return done, p.SettleReview(id, request)
}

func (p project) reviewWithHunks(id string) (shownReview, error) {
	shown := shownReview{Files: []shownFile{}}
	var err error
	shown.Uncovered, err = p.ReviewEach(context.Background(), id, func(file undo.FileReview) {
		before, after := slices.Collect(strings.Lines(file.Before)), slices.Collect(strings.Lines(file.After))
		hunks := make([]shownHunk, len(file.Hunks))
		for i, hunk := range file.Hunks {
			hunks[i] = shownHunk{hunk, strings.Join(before[hunk.OldStart:hunk.OldEnd], ""), strings.Join(after[hunk.NewStart:hunk.NewEnd], "")}
		}
		shown.Files = append(shown.Files, shownFile{file.ReviewFile, hunks})
	})
	return shown, err
}

func (r shownReview) describe(text *page) {
	if len(r.Files) == 0 {
		text.line("No file differs by this session's doing.")
	}
	for i, file := range r.Files {
		if i > 0 {
			text.line("")
		}
		text.line("%s %s  +%d −%d%s%s", file.Kind, pathCell(file.Path), file.Added, file.Removed, mark(file.Kept, "kept"), mark(file.Uncertain, "uncertain"))
		if file.Note != "" {
			text.line("  %s", oneLine(file.Note))
		}
		for _, hunk := range file.Hunks {
			text.line("  hunk %s at line %d%s", hunk.ID, hunk.NewStart+1, mark(hunk.Kept, "kept"))
			for line := range strings.Lines(hunk.Old) {
				text.quote("-" + line)
			}
			for line := range strings.Lines(hunk.New) {
				text.quote("+" + line)
			}
		}
	}
	text.uncovered(r.Uncovered)
}

func mark(set bool, word string) string {
	if set {
		return " · " + word
	}
	return ""
}
