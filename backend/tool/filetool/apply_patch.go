package filetool

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/patch"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed apply_patch.md
var applyPatchDescription string

// maxPatchSections keeps a patch to what a user can look through.
const maxPatchSections = 200

type applyPatchArgs struct {
	Input string `json:"input" jsonschema:"The whole patch"`
}

// applyPatchTool also takes its argument by the name patch, which other agents have taught the models.
func (f files) applyPatchTool() tool.Tool {
	defined := tool.Define("apply_patch", applyPatchDescription, f.prepareApplyPatch)
	prepare := defined.Prepare
	defined.Prepare = func(ctx context.Context, session tool.Session, arguments string) (tool.Action, error) {
		var named map[string]json.RawMessage
		if json.Unmarshal([]byte(arguments), &named) == nil && len(named) == 1 && named["patch"] != nil {
			arguments = `{"input":` + string(named["patch"]) + `}`
		}
		return prepare(ctx, session, arguments)
	}
	return defined
}

func (f files) prepareApplyPatch(ctx context.Context, session tool.Session, args applyPatchArgs) (tool.Action, error) {
	if len(args.Input) > workspace.MaxFileSize {
		return tool.Action{}, fmt.Errorf("the patch is %w", workspace.ErrTooLarge)
	}
	if isStub(args.Input) {
		return tool.Action{}, errStub
	}
	sections, err := patch.Parse(args.Input)
	if err != nil {
		return tool.Action{}, fmt.Errorf("%w. No file was changed", err)
	}
	if len(sections) > maxPatchSections {
		return tool.Action{}, fmt.Errorf("a patch takes at most %d files, and this has %d; split it", maxPatchSections, len(sections))
	}
	s := &stage{files: f, session: session, byGiven: map[string]*staged{}}
	if err := s.gather(sections); err != nil {
		return tool.Action{}, s.explain(err)
	}
	if err := s.plan(ctx, sections); err != nil {
		return s.refuse(s.explain(err))
	}
	if only := s.all[0]; len(s.named) == 1 && only.exists {
		only.report = s.report(only, session.Limits())
		return f.declare(session, only.target, only.change), nil
	}
	return s.declare(), nil
}

// explain makes plain that a fault in one file held back the others.
func (s *stage) explain(err error) error {
	if len(s.all) > 1 {
		return fmt.Errorf("no file was changed, so send the whole patch again once this is mended: %w", err)
	}
	return err
}

// refuse is files.refuse for every fault of a patch with a guarded file, since a later fault tells that its hunks fitted.
func (s *stage) refuse(reason error) (tool.Action, error) {
	switch {
	case !slices.ContainsFunc(s.named, target.isGuarded):
		return tool.Action{}, reason
	case len(s.named) == 1:
		return s.files.refuse(s.named[0], reason)
	}
	return s.action("Change "+count(len(s.all), "file", "files"), nil, func() (tool.Result, error) { return tool.Result{}, reason }), nil
}

// action has a part for each name in the patch, and runs only if all still lead where the gate was told.
func (s *stage) action(summary string, diffs []event.Diff, run func() (tool.Result, error)) tool.Action {
	intent := event.Intent{Effect: event.EffectWrite, Summary: summary}
	for _, name := range s.named {
		part := s.intent(event.EffectWrite, "Change "+name.label(), name)
		if at := slices.IndexFunc(diffs, func(d event.Diff) bool { return d.Path == name.Name }); at >= 0 && s.byGiven[name.given].given == name.given {
			part.Diff = &diffs[at]
		}
		intent.Parts = append(intent.Parts, part)
	}
	return tool.Action{Intent: intent, Run: func(ctx context.Context) (tool.Result, error) {
		if err := s.checkStill(ctx, s.named...); err != nil {
			return tool.Result{}, err
		}
		return run()
	}}
}

func (s *stage) declare() tool.Action {
	changed := slices.DeleteFunc(slices.Clone(s.all), func(file *staged) bool { return !file.differs() })
	shown := slices.DeleteFunc(slices.Clone(changed), func(file *staged) bool {
		return slices.ContainsFunc(changed, func(other *staged) bool { return other.movedFrom() == file })
	})
	order, done := "Change "+count(len(shown), "file", "files"), "Changed "+count(len(shown), "file", "files")
	var display event.Display
	if len(shown) == 1 {
		if order, done = shown[0].words(); shown[0].exists {
			display.Path = shown[0].Name
		}
	}
	limits := s.session.Limits()
	limits.ResultBytes /= max(len(shown), 1)
	var reports []string
	for _, file := range shown {
		display.Diffs, reports = append(display.Diffs, file.diff()), append(reports, s.report(file, limits))
	}
	if display.Summary = done; len(shown) == 0 {
		reports = []string{"The files already have this content."}
	}
	return s.action(order, display.Diffs, func() (tool.Result, error) {
		return tool.Result{Content: strings.Join(reports, "\n"), Display: display}, s.commit(changed)
	})
}

func (file *staged) words() (order, done string) {
	switch origin := file.movedFrom(); {
	case origin != nil:
		what := origin.label() + " to " + file.label()
		return "Move " + what, "Moved " + what
	case !file.exists:
		return "Delete " + file.label(), "Deleted " + file.label()
	case file.version == "":
		return "Create " + file.label(), "Created " + file.label()
	}
	return "Edit " + file.label(), "Edited " + file.label()
}

func (file *staged) diff() event.Diff {
	if origin := file.movedFrom(); origin != nil {
		moved := diff.Between(file.Name, origin.before.Text, file.after.Text)
		moved.From = origin.Name
		return moved
	}
	changes := diff.Between(file.Name, file.before.Text, file.after.Text)
	changes.Created, changes.Deleted = file.version == "", !file.exists
	return changes
}

// report shows the new lines of a file whose hunks were applied. The model knows those that it added whole.
func (s *stage) report(file *staged, limits tool.Limits) string {
	_, done := file.words()
	if !file.patched || !file.exists || limits.ResultBytes < 2*noteRoom {
		return done + "."
	}
	planned, lead := file.change, ""
	if origin := file.movedFrom(); origin != nil {
		planned.before, lead = origin.before, done+".\n"
	}
	var notes []string
	if file.loose {
		notes = append(notes, "A hunk matched apart from indentation, trailing spaces or the style of quotes; check the result.")
	}
	return lead + reportPatch(file.target, planned, notes, limits)
}

func (s *stage) commit(changed []*staged) error {
	var replacements []workspace.Replacement
	for _, file := range s.all {
		if err := s.recheck(file.target, file.change); err != nil {
			return s.explain(err)
		}
	}
	for _, file := range changed {
		if err := s.session.BackUp(file.Name, file.before.Bytes(), file.version != ""); err != nil {
			return fmt.Errorf("no file was changed, because %s could not be backed up: %w", file.Name, err)
		}
		replacements = append(replacements, workspace.Replacement{File: file.Path, Version: file.version, Data: file.after.Bytes(), Remove: !file.exists, Mode: file.mode()})
	}
	if err := s.workspace.ReplaceAll(replacements); err != nil {
		return explainConflict(err)
	}
	for _, file := range changed {
		seen := event.FileSeen{Path: file.Name}
		switch {
		case !file.exists:
		case file.stale:
			continue
		default:
			seen.Version = workspace.Version(file.after.Bytes())
		}
		if err := s.session.Record(seen); err != nil {
			return fmt.Errorf("the files were written, but the session could not note it: %w", err)
		}
	}
	return nil
}
