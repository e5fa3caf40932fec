package filetool

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/diff"
	"transom/backend/patch"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed file_patch.md
var filePatchDescription string

type patchArgs struct {
	Path      string      `json:"path"`
	Search    string      `json:"search,omitempty" jsonschema:"Text to find, literally"`
	Replace   *string     `json:"replace,omitempty" jsonschema:"New text; empty deletes"`
	StartLine int         `json:"start_line,omitempty" jsonschema:"Line where the match begins, to pick among several"`
	All       bool        `json:"all,omitempty" jsonschema:"Replace every match"`
	Edits     []patchEdit `json:"edits,omitempty" jsonschema:"Several changes, in place of search and replace"`
}

type patchEdit struct {
	Search    string `json:"search"`
	Replace   string `json:"replace"`
	StartLine int    `json:"start_line,omitempty"`
	All       bool   `json:"all,omitempty"`
}

func (a patchArgs) edits() ([]patchEdit, error) {
	switch {
	case len(a.Edits) > 0 && a.Search != "":
		return nil, errors.New("give either search and replace, or edits, but not both")
	case len(a.Edits) > 0:
		return a.Edits, nil
	case a.Replace == nil:
		return nil, errors.New(`give search and replace (which is "" to delete), or edits`)
	}
	return []patchEdit{{a.Search, *a.Replace, a.StartLine, a.All}}, nil
}

func (f files) preparePatch(ctx context.Context, session tool.Session, args patchArgs) (tool.Action, error) {
	edits, err := args.edits()
	if err != nil {
		return tool.Action{}, err
	}
	file, err := f.resolveFile(session, args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	return f.propose(session, file, func() (change, error) { return f.planPatch(ctx, session, file, edits) })
}

func (f files) planPatch(ctx context.Context, session tool.Session, file target, edits []patchEdit) (change, error) {
	planned, err := f.begin(session, file)
	if err != nil {
		return change{}, f.withNearNames(ctx, file, err)
	}
	planned.after = planned.before
	var notes []string
	for i, edit := range edits {
		if err := ctx.Err(); err != nil {
			return change{}, err
		}
		subject := ""
		if len(edits) > 1 {
			subject = fmt.Sprintf("Edit %d: ", i+1)
		}
		note, err := applyEdit(&planned, edit)
		if err != nil {
			return change{}, explainPatch(file, planned, subject, err, budget(session))
		}
		if note != "" {
			notes = append(notes, subject+note)
		}
	}
	planned.report = reportPatch(file, planned, notes, session.Limits())
	return planned, nil
}

// applyEdit returns a note on anything that the model might not expect.
func applyEdit(planned *change, edit patchEdit) (string, error) {
	if isStub(edit.Replace) {
		return "", errStub
	}
	text := planned.after.Text
	edit = restoreEdit(text, edit)
	plan, err := patch.Locate(text, patch.Request{Search: edit.Search, Replace: edit.Replace, StartLine: movedLine(*planned, edit.StartLine), All: edit.All})
	if err != nil {
		return "", err
	}
	size := len(text)
	for _, e := range plan.Edits {
		size += len(e.New) - (e.End - e.Start)
	}
	if size > max(len(text), workspace.MaxFileSize) {
		return "", fmt.Errorf("the result would be %w", workspace.ErrTooLarge)
	}
	edited, err := planned.after.WithEdits(plan.Edits)
	if err != nil {
		return "", err
	}
	planned.after = edited
	switch {
	case plan.Tolerance != "":
		return "The search text matched apart from " + plan.Tolerance + "; check the result.", nil
	case edit.All:
		return "Replaced " + count(len(plan.Edits), "match", "matches") + ".", nil
	}
	return "", nil
}

// movedLine follows a line of the file as it was before the call through the edits so far.
func movedLine(planned change, line int) int {
	if line <= 0 || planned.before.Text == planned.after.Text {
		return line
	}
	moved := line
	for _, c := range planned.lineChanges() {
		if c.OldEnd < line {
			moved = line + c.NewEnd - c.OldEnd
		}
	}
	return moved
}

func (c change) lineChanges() []diff.Change {
	return diff.Lines(slices.Collect(strings.Lines(c.before.Text)), slices.Collect(strings.Lines(c.after.Text)))
}
