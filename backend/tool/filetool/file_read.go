package filetool

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/pdf"
	"transom/backend/textfile"
	"transom/backend/tool"
	"transom/backend/workspace"
)

//go:embed file_read.md
var fileReadDescription string

const defaultReadLimit = 2000

type readArgs struct {
	Path   string `json:"path"`
	Offset int    `json:"offset,omitempty" jsonschema:"First line to read, from 1"`
	Limit  int    `json:"limit,omitempty" jsonschema:"Most lines"`
	Column int    `json:"column,omitempty" jsonschema:"Byte offset in a long line"`
}

// frame gives a line that is read alone all the room there is.
func (a readArgs) frame(budget int) frame {
	f := frame{first: max(a.Offset, 1), limit: cmp.Or(a.Limit, defaultReadLimit), width: maxLineLength, budget: budget}
	if a.Limit == 1 || a.Column > 1 {
		f.limit, f.skip, f.width = 1, max(a.Column-1, 0), budget
	}
	return f
}

// reading is a page of a file, with what is known of the whole.
type reading struct {
	page
	version string
	total   string // such as " of 80", where the lines were counted
	// source is the whole text, unless the file is too large to hold, and so to rewrite.
	source string
}

func (f files) prepareRead(_ context.Context, session tool.Session, args readArgs) (tool.Action, error) {
	if args.Offset < 0 || args.Limit < 0 || args.Column < 0 {
		return tool.Action{}, errors.New("offset, limit and column cannot be negative; lines and columns count from 1")
	}
	file, err := f.resolveFile(session, args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	return f.action(event.EffectRead, "Read "+file.label(), file, func(ctx context.Context) (tool.Result, error) {
		if pdf.IsFile(file.Path) {
			return readPDF(ctx, session, file, args)
		}
		asked := args.frame(budget(session))
		read, err := readPage(ctx, file.Path, asked)
		switch {
		case errors.Is(err, textfile.ErrBinary):
			return readBinary(file)
		case errors.Is(err, workspace.ErrFolder):
			return tool.Result{}, fmt.Errorf("%w; use dir_list", err)
		case err != nil:
			return tool.Result{}, f.withNearNames(ctx, file, err)
		case read.last == 0 && read.reached > 0:
			return tool.Result{}, fmt.Errorf("offset %d is past the end of %s, which has %s", asked.first, file.Name, count(read.reached, "line", "lines"))
		case asked.skip > 0 && read.last > 0 && read.parts[0].from == read.parts[0].to:
			return tool.Result{}, fmt.Errorf("column %d is past the end of line %d of %s", args.Column, asked.first, file.Name)
		}
		return f.present(file, read, asked.limit), f.rereads.note(session, file, read)
	}), nil
}

func readPage(ctx context.Context, path workspace.Path, f frame) (reading, error) {
	file, err := path.ReadText()
	if errors.Is(err, workspace.ErrTooLarge) {
		return streamPage(ctx, path, f)
	}
	if err != nil {
		return reading{}, err
	}
	return reading{paginate(textfile.Lines(file.Text), f), workspace.Version(file.Bytes()), fmt.Sprintf(" of %d", countLines(file.Text)), file.Text}, nil
}

func (f files) present(file target, read reading, limit int) tool.Result {
	content, summary := read.text, fmt.Sprintf("Read %s, %s", file.label(), read.span())
	if read.last == 0 {
		content, summary = "[The file is empty.]", fmt.Sprintf("Read %s, which is empty", file.label())
	}
	if read.cut && limit == 1 {
		content += fmt.Sprintf("\n[The line goes on. Continue with offset %d and column %d.]", read.last, read.parts[0].to+1)
	} else if read.reached > read.last {
		content += fmt.Sprintf("\n[Showing %s%s. Continue with offset %d.]", read.span(), read.total, read.last+1)
	}
	if read.cut && limit > 1 {
		content += "\n[To see more of a cut line, read it alone with limit 1.]"
	}
	if f.workspace.IsUnsaved(file.Path) {
		content += "\n[This is the file on disk. The user has unsaved changes to it in the editor.]"
	}
	return tool.Result{Content: content, Display: event.Display{Summary: summary, Path: file.Name, Line: min(read.first, read.last)}}
}
