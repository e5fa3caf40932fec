package filetool

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"

	"transom/backend/event"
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
	Limit  int    `json:"limit,omitempty" jsonschema:"Number of lines"`
}

// reading is a page of a file, with what is known of the whole.
type reading struct {
	page
	version string
	total   string // such as " of 80", where the lines were counted
}

func (f files) prepareRead(_ context.Context, session tool.Session, args readArgs) (tool.Action, error) {
	if args.Offset < 0 || args.Limit < 0 {
		return tool.Action{}, errors.New("offset and limit cannot be negative; lines count from 1")
	}
	file, err := f.resolveFile(args.Path)
	if err != nil {
		return tool.Action{}, err
	}
	first, limit := max(args.Offset, 1), cmp.Or(args.Limit, defaultReadLimit)
	return f.action(event.EffectRead, "Read "+file.label(), file, func(ctx context.Context) (tool.Result, error) {
		read, err := readPage(ctx, file.Path, first, limit)
		switch {
		case errors.Is(err, textfile.ErrBinary):
			return describeBinary(file)
		case errors.Is(err, workspace.ErrFolder):
			return tool.Result{}, fmt.Errorf("%w; use dir_list", err)
		case err != nil:
			return tool.Result{}, f.withNearNames(ctx, file, err)
		case read.last == 0 && read.reached > 0:
			return tool.Result{}, fmt.Errorf("offset %d is past the end of %s, which has %s", first, file.Name, count(read.reached, "line", "lines"))
		}
		return f.present(file, read, limit), session.Record(event.FileSeen{Path: file.Name, Version: read.version})
	}), nil
}

func readPage(ctx context.Context, path workspace.Path, first, limit int) (reading, error) {
	width := maxLineLength
	if limit == 1 {
		width = maxOutput
	}
	file, err := path.ReadText()
	if errors.Is(err, workspace.ErrTooLarge) {
		return streamPage(ctx, path, first, limit, width)
	}
	if err != nil {
		return reading{}, err
	}
	lines := paginate(textfile.Lines(file.Text), first, limit, width)
	return reading{lines, workspace.Version(file.Bytes()), fmt.Sprintf(" of %d", countLines(file.Text))}, nil
}

// streamPage reads no further than the page, so size and time stand in for the version.
func streamPage(ctx context.Context, path workspace.Path, first, limit, width int) (reading, error) {
	source, info, err := path.Open()
	if err != nil {
		return reading{}, err
	}
	defer source.Close()
	stream, err := textfile.NewStream(source)
	if err != nil {
		return reading{}, err
	}
	lines := paginate(stream.Lines(ctx), first, limit, width)
	version := fmt.Sprintf("%d@%d", info.Size(), info.ModTime().UnixNano())
	return reading{lines, version, " of a " + workspace.FormatSize(info.Size()) + " file"}, stream.Err()
}

func (f files) present(file target, read reading, limit int) tool.Result {
	content, summary := read.text, fmt.Sprintf("Read %s, %s", file.label(), read.span())
	if read.last == 0 {
		content, summary = "[The file is empty.]", fmt.Sprintf("Read %s, which is empty", file.label())
	}
	if read.reached > read.last {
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
