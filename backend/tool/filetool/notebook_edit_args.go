package filetool

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"transom/backend/diff"
	"transom/backend/jupyter"
)

type cellArgs struct {
	Path      string  `json:"path"`
	EditMode  string  `json:"edit_mode,omitempty" jsonschema:"replace (the default), insert or delete"`
	CellID    string  `json:"cell_id,omitempty"`
	Cell      *int    `json:"cell,omitempty" jsonschema:"The cell's number, from 1, in place of cell_id"`
	NewSource *string `json:"new_source,omitempty" jsonschema:"The cell's whole text, not JSON; leave it out to change only the type"`
	CellType  string  `json:"cell_type,omitempty" jsonschema:"code, markdown or raw; by default the cell's own, or code"`
}

func (a cellArgs) check() error {
	switch {
	case !slices.Contains([]string{"replace", "insert", "delete"}, a.EditMode):
		return fmt.Errorf("edit_mode is %q; it must be replace, insert or delete", a.EditMode)
	case !slices.Contains([]string{"", jupyter.Code, jupyter.Markdown, jupyter.Raw}, a.CellType):
		return fmt.Errorf("cell_type is %q; it must be code, markdown or raw", a.CellType)
	case a.EditMode != "insert" && a.CellID == "" && a.Cell == nil:
		return fmt.Errorf("give the cell to %s, by cell_id or cell; to add one, use edit_mode insert", a.EditMode)
	case a.NewSource == nil && (a.EditMode == "insert" || a.EditMode == "replace" && a.CellType == ""):
		return errors.New("give new_source, the cell's whole text")
	case a.NewSource != nil && isStub(*a.NewSource):
		return errStub
	}
	return nil
}

// locate returns the index of the cell that is named. For an insert, -1 stands before the first.
func (a cellArgs) locate(cells []jupyter.Cell) (index int, byID bool, err error) {
	hasID := func(cell jupyter.Cell) bool { return cell.ID == a.CellID }
	number := len(cells)
	switch index = slices.IndexFunc(cells, hasID); {
	case a.CellID == "" && a.Cell != nil:
		number = *a.Cell
	case a.CellID == "":
	case index < 0:
		return 0, false, fmt.Errorf("no cell has the id %q. Take an id from file_read, or give the cell's number as cell", a.CellID)
	case a.Cell != nil && (*a.Cell < 1 || *a.Cell > len(cells) || !hasID(cells[*a.Cell-1])):
		return 0, false, fmt.Errorf("the id %q is that of cell %d, not %d; give only one of them", a.CellID, index+1, *a.Cell)
	case a.Cell != nil:
		number = *a.Cell
	case slices.ContainsFunc(cells[index+1:], hasID):
		return 0, false, fmt.Errorf("several cells have the id %q; give the cell's number as cell", a.CellID)
	default:
		return index, true, nil
	}
	if number > len(cells) || number < 0 || number == 0 && a.EditMode != "insert" {
		return 0, false, fmt.Errorf("there is no cell %d: it has %s, numbered from 1", number, count(len(cells), "cell", "cells"))
	}
	return number - 1, false, nil
}

func (a cellArgs) edit(notebook jupyter.Notebook, index int) diff.Edit {
	switch a.EditMode {
	case "insert":
		return notebook.Insert(index+1, cmp.Or(a.CellType, jupyter.Code), *a.NewSource)
	case "delete":
		return notebook.Delete(index)
	}
	cell := notebook.Cells[index]
	if a.NewSource != nil {
		cell.Source = restoreContent(cell.Source, *a.NewSource)
	}
	return notebook.Replace(index, cmp.Or(a.CellType, cell.Type), cell.Source)
}

func (a cellArgs) report(name string, before, after jupyter.Notebook, index int) string {
	total := len(after.Cells)
	switch a.EditMode {
	case "insert":
		return fmt.Sprintf("Inserted cell %d of %d (%s) in %s.", index+2, total, after.Cells[index+1].Label(), name)
	case "delete":
		return fmt.Sprintf("Deleted cell %d (%s) of %s, which leaves %d.", index+1, before.Cells[index].Label(), name, total)
	}
	report := fmt.Sprintf("Replaced cell %d of %d (%s) in %s.", index+1, total, after.Cells[index].Label(), name)
	if before.Cells[index].Outputs() > 0 {
		report += " Its outputs were cleared."
	}
	return report
}
