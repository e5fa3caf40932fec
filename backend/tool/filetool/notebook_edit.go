package filetool

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"transom/backend/diff"
	"transom/backend/jupyter"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed notebook_edit.md
var notebookEditDescription string

// notebookEditTool also takes its path as notebook_path, which other agents have taught the models.
func (f files) notebookEditTool() tool.Tool {
	defined := tool.Define("notebook_edit", notebookEditDescription, f.prepareCellEdit)
	prepare := defined.Prepare
	defined.Prepare = func(ctx context.Context, session tool.Session, arguments string) (tool.Action, error) {
		var named map[string]json.RawMessage
		if json.Unmarshal([]byte(arguments), &named) == nil && named["notebook_path"] != nil {
			named["path"] = named["notebook_path"]
			delete(named, "notebook_path")
			renamed, _ := json.Marshal(named) // it was JSON a moment ago
			arguments = string(renamed)
		}
		return prepare(ctx, session, arguments)
	}
	return defined.Deferred("jupyter", "ipynb cell cells insert replace delete add create NotebookEdit")
}

func (f files) prepareCellEdit(ctx context.Context, session tool.Session, args cellArgs) (tool.Action, error) {
	args.EditMode, args.CellType = strings.ToLower(cmp.Or(args.EditMode, "replace")), strings.ToLower(args.CellType)
	if err := args.check(); err != nil {
		return tool.Action{}, err
	}
	file, err := f.resolveFile(session, args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	if !jupyter.IsNotebook(file.Name) {
		return tool.Action{}, fmt.Errorf("%s is not a Jupyter notebook, whose name ends in .ipynb. Patch other files; your own notes are changed with update_notebook", file.Name)
	}
	return f.propose(session, file, func() (change, error) {
		planned, err := f.begin(session, file)
		if err != nil && (!errors.Is(err, fs.ErrNotExist) || args.EditMode != "insert") {
			return change{}, f.withNearNames(ctx, file, err)
		}
		if err := f.planCellEdit(session, file, args, &planned); err != nil {
			return change{}, fmt.Errorf("%s was left alone: %w", file.Name, err)
		}
		return planned, nil
	})
}

func (f files) planCellEdit(session tool.Session, file target, args cellArgs, planned *change) error {
	current := planned.before
	if strings.TrimSpace(current.Text) == "" {
		current, planned.stale = textfile.New(jupyter.Empty), false
	} else if _, wasSeen := session.SeenVersion(file.Name); !wasSeen {
		return errors.New("read it with file_read first")
	}
	notebook, err := jupyter.Parse(current.Text)
	if err != nil {
		return fmt.Errorf("%w. A patch can mend the JSON", err)
	}
	index, byID, err := args.locate(notebook.Cells)
	if err != nil {
		return err
	}
	if named := args.CellID != "" || args.Cell != nil; planned.stale && named && index >= 0 && !f.cells.knows(session, file, notebook, index, byID) {
		return fmt.Errorf("it has changed since you last read it, and cell %d may not be as you saw it. Read that cell again first", index+1)
	}
	edit := args.edit(notebook, index)
	if len(current.Text)+len(edit.New)-(edit.End-edit.Start) > workspace.MaxFileSize {
		return fmt.Errorf("the result would be %w", workspace.ErrTooLarge)
	}
	if planned.after, err = current.WithEdits([]diff.Edit{edit}); err != nil {
		return err
	}
	edited, err := jupyter.Parse(planned.after.Text)
	if err != nil {
		return err
	}
	planned.report = args.report(file.Name, notebook, edited, index)
	if args.EditMode == "insert" {
		index++
	}
	if args.EditMode != "delete" {
		planned.noteWritten = func() { f.cells.note(session, file, edited, index, index+1) }
	}
	return nil
}
