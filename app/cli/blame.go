package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/store"
	"transom/backend/undo"
	"transom/backend/workspace"
)

const timeLayout = "2006-01-02 15:04"

type blameCommand struct {
	File string `arg:"" help:"The file, from the current folder or else from --dir."`
	Line *int   `placeholder:"N" help:"Only this line, counted from 1."`
	Dir  string `help:"The project's folder; by default the nearest one above the file that has sessions."`
	JSON bool   `help:"Print a JSON array."`
}

func (c blameCommand) Run() error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	file, err := filepath.Abs(c.File)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(c.Dir, c.File)); c.Dir == "" {
		if c.Dir, err = projectAbove(db, file); err != nil {
			return err
		}
	} else if _, missing := os.Stat(file); err == nil || missing != nil {
		file = c.File
	}
	return inProject(db, c.Dir, func(p project) error {
		spans, err := c.spans(p, file)
		if err != nil {
			return err
		}
		return show(c.JSON, spans, func(text *page) { c.describe(text, spans) })
	})
}

// projectAbove falls back on the current folder.
func projectAbove(db *store.Store, file string) (string, error) {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		file = resolved
	}
	for dir := filepath.Dir(file); dir != file; file, dir = dir, filepath.Dir(dir) {
		if folder, err := workspace.Open(dir); err == nil {
			if sessions, err := db.Sessions(folder.Root()); err != nil || len(sessions) > 0 {
				return dir, err
			}
		}
	}
	return ".", nil
}

func (c blameCommand) spans(p project, file string) ([]undo.BlameSpan, error) {
	spans, err := p.Blame(file)
	if err != nil || c.Line == nil {
		return spans, err
	}
	document, err := p.folder.ReadDocument(file)
	if err != nil {
		return nil, err
	}
	switch lines := len(slices.Collect(strings.Lines(document.Text))); {
	case *c.Line < 1:
		return nil, usage(errors.New("Lines count from 1. Leave --line out for the whole file."))
	case *c.Line > lines:
		return nil, usage(fmt.Errorf("There is no line %d: %s has %s.", *c.Line, document.Path, plural(lines, "line")))
	}
	return slices.DeleteFunc(spans, func(span undo.BlameSpan) bool { return *c.Line < span.Start || span.End < *c.Line }), nil
}

// describe tells of each call once, with all its lines.
func (c blameCommand) describe(text *page, spans []undo.BlameSpan) {
	if len(spans) == 0 && c.Line != nil {
		text.line("No session wrote line %d of %s.", *c.Line, pathCell(c.File))
	} else if len(spans) == 0 {
		text.line("No session wrote a line of %s.", pathCell(c.File))
	}
	var calls []undo.BlameSpan
	lines := map[undo.BlameSpan][]string{}
	for _, span := range spans {
		where := fmt.Sprint(span.Start)
		if span.End > span.Start {
			where += fmt.Sprint("–", span.End)
		}
		if span.Start, span.End = 0, 0; lines[span] == nil {
			calls = append(calls, span)
		}
		lines[span] = append(lines[span], where)
	}
	for i, call := range calls {
		if i > 0 {
			text.line("")
		}
		where := "Lines " + strings.Join(lines[call], ", ")
		if !strings.ContainsAny(where, ",–") {
			where = "Line " + lines[call][0]
		}
		text.line("%s · %s%s", where, oneLine(call.Summary), mark(call.Uncertain, "uncertain"))
		text.line("  Step %d of “%s” · %s · %s", call.Step, oneLine(call.Title), oneLine(call.Model), call.Time.Local().Format(timeLayout))
		text.quote(call.Request)
		text.line("  Context: transom context %s --step %d", call.Session, call.Step)
	}
}
