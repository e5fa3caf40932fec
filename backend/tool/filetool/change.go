package filetool

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

// change is a planned write of one file.
type change struct {
	before, after textfile.File
	// version is that of before, or "" for a new file.
	version string
	// stale says that the file changed since the model saw it, which therefore does not know all of after.
	stale bool
	// report is what the model is told on success.
	report string
	// byUser says that the user amended it.
	byUser bool
	// noteWritten, if set, is called once the model's own text is on disk.
	noteWritten func()
}

// begin starts a change from the file as it is now.
func (f files) begin(session tool.Session, file target) (change, error) {
	before, err := file.ReadText()
	if errors.Is(err, textfile.ErrBinary) || errors.Is(err, workspace.ErrTooLarge) {
		return change{}, fmt.Errorf("%w; only a shell command can change it", err)
	}
	if err != nil {
		return change{}, err
	}
	version := workspace.Version(before.Bytes())
	seen, wasSeen := session.SeenVersion(file.Name)
	return change{before: before, version: version, stale: wasSeen && seen != version}, nil
}

// propose declares the change that plan works out.
func (f files) propose(session tool.Session, file target, plan func() (change, error)) (tool.Action, error) {
	if err := f.checkWritable(file); err != nil {
		return tool.Action{}, err
	}
	planned, err := plan()
	if err == nil {
		err = cmp.Or(checkPlaceholders(file.Name, planned), checkNotebook(file.Name, planned))
	}
	if err != nil {
		return f.refuse(file, err)
	}
	return f.declare(session, file, planned), nil
}

func (f files) declare(session tool.Session, file target, planned change) tool.Action {
	changes := diff.Between(file.Name, planned.before.Text, planned.after.Text)
	changes.Created = planned.version == ""
	order, done := "Edit ", "Edited "
	if changes.Created {
		order, done = "Create ", "Created "
	}
	display := event.Display{Summary: done + file.label(), Path: file.Name, Line: firstDifference(planned.before.Text, planned.after.Text), Diff: &changes}
	action := f.action(event.EffectWrite, order+file.label(), file, func(context.Context) (tool.Result, error) {
		if err := f.recheck(file, planned); err != nil {
			return tool.Result{}, err
		}
		if !changes.Created && bytes.Equal(planned.before.Bytes(), planned.after.Bytes()) {
			summary := file.label() + " already has this content"
			content := summary + "."
			if planned.byUser {
				summary, content = "Left "+file.label()+" as it was", planned.report
			}
			return tool.Result{Content: content, Display: event.Display{Summary: summary, Path: file.Name}}, nil
		}
		return tool.Result{Content: planned.report, Display: display}, f.commit(session, file, planned)
	})
	action.Intent.Diff = &changes
	action.Edit = &tool.Edit{Before: planned.before.Text, After: planned.after.Text, Amend: func(text string) (tool.Action, error) {
		amended, err := planned.amended(file.Name, text)
		if err != nil {
			return tool.Action{}, err
		}
		action := f.declare(session, file, amended)
		action.Intent.Summary += ", as you amended it"
		return action, nil
	}}
	return action
}

// refuse holds back the reason for a guarded file until the gate has agreed,
// since even a failed search for "KEY=a" tells of the file's content.
func (f files) refuse(file target, reason error) (tool.Action, error) {
	if !file.isGuarded() {
		return tool.Action{}, reason
	}
	return f.action(event.EffectWrite, "Edit "+file.label(), file, func(context.Context) (tool.Result, error) {
		return tool.Result{}, reason
	}), nil
}

func (f files) checkWritable(file target) error {
	if f.workspace.IsUnsaved(file.Path) {
		return fmt.Errorf("%s has unsaved changes in the user's editor, so it was left alone. Ask the user to save or discard them, and do not change it another way", file.Name)
	}
	return file.CheckWritable()
}

// recheck catches what happened while the user was deciding.
func (f files) recheck(file target, planned change) error {
	if err := f.checkWritable(file); err != nil {
		return err
	}
	return explainConflict(file.CheckVersion(planned.version))
}

func (f files) commit(session tool.Session, file target, planned change) error {
	if err := session.BackUp(file.Name, planned.before.Bytes(), planned.version != ""); err != nil {
		return fmt.Errorf("%s was left alone, because it could not be backed up: %w", file.Name, err)
	}
	if err := f.workspace.Replace(file.Path, planned.version, planned.after.Bytes()); err != nil {
		return explainConflict(err)
	}
	if planned.noteWritten != nil && !planned.byUser {
		planned.noteWritten()
	}
	if planned.stale {
		return nil
	}
	if err := session.Record(event.FileSeen{Path: file.Name, Version: workspace.Version(planned.after.Bytes())}); err != nil {
		return fmt.Errorf("%s was written, but the session could not note it: %w", file.Name, err)
	}
	return nil
}

func explainConflict(err error) error {
	if errors.Is(err, workspace.ErrChangedOnDisk) {
		return fmt.Errorf("%w while this call was waiting, so nothing was written. Read it again and redo the change", err)
	}
	return err
}

// firstDifference returns the line of after on which it departs from before.
func firstDifference(before, after string) int {
	line := 1
	for i := 0; i < min(len(before), len(after)) && before[i] == after[i]; i++ {
		if after[i] == '\n' {
			line++
		}
	}
	return min(line, max(countLines(after), 1))
}
