package filetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"transom/backend/event"
	"transom/backend/jupyter"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

// maxNotebookSize is more than can be edited, since a few plots make a notebook large and not long.
const maxNotebookSize = 50 << 20

// prepareReadByKind reads a Jupyter notebook by cell, unless the call gives a column.
func (f files) prepareReadByKind(ctx context.Context, session tool.Session, args readArgs) (tool.Action, error) {
	plain, err := f.prepareRead(ctx, session, args)
	if err != nil || args.Column > 0 || !jupyter.IsNotebook(plain.Intent.Path) {
		return plain, err
	}
	file, err := f.resolveFile(session, args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	return f.action(event.EffectRead, plain.Intent.Summary, file, func(ctx context.Context) (tool.Result, error) {
		return f.readNotebook(ctx, session, file, args, plain.Run)
	}), nil
}

// readNotebook leaves a broken notebook to asText.
func (f files) readNotebook(ctx context.Context, session tool.Session, file target, args readArgs, asText func(context.Context) (tool.Result, error)) (tool.Result, error) {
	notebook, version, broken := loadNotebook(file.Path)
	if broken != nil {
		result, err := asText(ctx)
		if err == nil && !errors.Is(broken, io.EOF) && !errors.Is(broken, textfile.ErrBinary) {
			result.Content = fmt.Sprintf("[This Jupyter notebook is shown as plain text, because %v.]\n%s", broken, result.Content)
		}
		return result, err
	}
	first, total := max(args.Offset, 1), len(notebook.Cells)
	if first > max(total, 1) {
		return tool.Result{}, fmt.Errorf("offset %d is past the end of %s, which has %s. In a Jupyter notebook offset counts cells; add column 1 to read its JSON by line", first, file.Name, count(total, "cell", "cells"))
	}
	limits := session.Limits()
	limits.ResultBytes -= 2 * noteRoom
	page := notebook.Page(first-1, cmp.Or(args.Limit, total+1), limits.ResultBytes)
	result := tool.Result{Display: event.Display{Summary: fmt.Sprintf("Read %s, which is empty", file.label()), Path: file.Name}}
	lines := []string{fmt.Sprintf("[A Jupyter notebook of %s. Change cells with notebook_edit (search_tools finds it). With column 1, file_read gives the JSON by line.]", count(total, "cell", "cells"))}
	if total > 0 {
		lines = append(lines, tool.Fit(limits, page.Text))
		result.Display.Summary, result.Display.Line = fmt.Sprintf("Read %s, cells %d–%d", file.label(), first, page.End), notebook.Line(first-1)
	}
	if page.End == first {
		result.Display.Summary = fmt.Sprintf("Read %s, cell %d", file.label(), first)
	}
	if page.End < total {
		lines = append(lines, fmt.Sprintf("[Showing up to cell %d of %d. Continue with offset %d.]", page.End, total, page.End+1))
	}
	if page.Cut {
		lines = append(lines, "[To see all of a cut output, read its cell alone with limit 1.]")
	}
	if f.workspace.IsUnsaved(file.Path) {
		lines = append(lines, "[This is the file on disk. The user has unsaved changes to it in the editor.]")
	}
	for _, image := range page.Images {
		result.Pictures = append(result.Pictures, tool.Picture(image))
	}
	result.Content = strings.Join(lines, "\n")
	knowsAll := f.cells.note(session, file, notebook, first-1, page.End)
	if seen, wasSeen := session.SeenVersion(file.Name); wasSeen && seen != version && !knowsAll {
		return result, nil
	}
	return result, session.Record(event.FileSeen{Path: file.Name, Version: version})
}

// loadNotebook fails with io.EOF for an empty file.
func loadNotebook(path workspace.Path) (_ jupyter.Notebook, version string, _ error) {
	source, info, err := path.Open()
	if err != nil {
		return jupyter.Notebook{}, "", err
	}
	defer source.Close()
	if info.Size() > maxNotebookSize {
		return jupyter.Notebook{}, "", fmt.Errorf("it is over the limit of %d MB", maxNotebookSize>>20)
	}
	data, err := io.ReadAll(io.LimitReader(source, maxNotebookSize))
	if err != nil || len(data) == 0 {
		return jupyter.Notebook{}, "", cmp.Or(err, io.EOF)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return jupyter.Notebook{}, "", err
	}
	notebook, err := jupyter.Parse(text.Text)
	return notebook, workspace.Version(data), err
}
