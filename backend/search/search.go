// Package search finds text and file names in a project, in parallel and in a stable order.
package search

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"sync"

	"transom/backend/permission"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// Query says what to look for.
type Query struct {
	// Pattern is a regular expression for one line. With none, files are only listed.
	Pattern    string
	Glob       string
	IgnoreCase bool
	// Context is how many lines to keep on each side of a match.
	Context   int
	FilesOnly bool
	// Limit bounds the matching lines, or the files where there are no lines.
	Limit int
}

// Line is a matching line or one near it, shortened if it is long.
type Line struct {
	Number int
	Text   string
	Match  bool
}

// File is a file that was found. Matches counts its matching Lines.
type File struct {
	Name    string
	Lines   []Line
	Matches int
}

// Result is what was found, and how many files were not searched and why.
type Result struct {
	Files []File
	// More says that the limit cut the search short.
	More                                    bool
	Sensitive, Denied, TooLarge, Unreadable int
}

// Search is a checked query.
type Search struct {
	// Access judges each file of a folder: one that needs consent is not searched, and one that is denied is not even named.
	Access func(workspace.Path) permission.Decision

	query   Query
	pattern *pattern
	glob    glob
}

// New checks a query.
func New(query Query) (*Search, error) {
	s := &Search{query: query, Access: byName}
	var err error
	if s.glob, err = parseGlob(query.Glob, query.IgnoreCase); err == nil && query.Pattern != "" {
		s.pattern, err = compile(query.Pattern, query.IgnoreCase)
	}
	return s, err
}

func byName(file workspace.Path) permission.Decision {
	if permission.Sensitive(file.Name) {
		return permission.Confirm
	}
	return permission.Allow
}

// outcome is what came of one file.
type outcome struct {
	file File
	err  error
}

var (
	errSensitive = errors.New("may hold secrets")
	errDenied    = errors.New("may not be read")
)

// Run searches a folder or one file. A file that is named is searched even if it is ignored, sensitive or huge.
func (s *Search) Run(ctx context.Context, w *workspace.Workspace, start workspace.Path) (Result, error) {
	info, err := os.Stat(start.Abs)
	if err != nil {
		return Result{}, start.Explain(err)
	}
	if info.IsDir() {
		return s.runFolder(ctx, w, start), ctx.Err()
	}
	found := File{Name: start.Name}
	if s.pattern != nil {
		if found, err = s.scanFile(ctx, start, true); errors.Is(err, textfile.ErrBinary) {
			return Result{}, errors.New(start.Name + " is binary, and only text can be searched")
		}
	}
	tally := collector{search: s, room: s.query.Limit}
	tally.add(outcome{file: found})
	return tally.result, errors.Join(err, ctx.Err())
}

// runFolder scans files side by side, and takes their outcomes in the order of the walk.
func (s *Search) runFolder(ctx context.Context, w *workspace.Workspace, dir workspace.Path) Result {
	const lookAhead = 256
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ordered, jobs := make(chan chan outcome, lookAhead), make(chan func(), lookAhead)
	var running sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), 8) {
		running.Go(func() {
			for job := range jobs {
				job()
			}
		})
	}
	running.Go(func() {
		defer close(ordered)
		defer close(jobs)
		unreadable := Walk(ctx, w, dir, func(entry Entry) bool {
			if s.glob.admits(dir, entry.Path) {
				done := make(chan outcome, 1)
				ordered <- done
				jobs <- func() { done <- s.examine(ctx, entry) }
			}
			return true
		})
		for range unreadable {
			done := make(chan outcome, 1)
			done <- outcome{err: fs.ErrPermission}
			ordered <- done
		}
	})
	tally := collector{search: s, room: s.query.Limit}
	for done := range ordered {
		if tally.add(<-done); tally.result.More {
			stop()
		}
	}
	running.Wait()
	return tally.result
}

func (s *Search) examine(ctx context.Context, entry Entry) outcome {
	switch access := s.Access(entry.Path); {
	case access == permission.Deny:
		return outcome{err: errDenied}
	case s.pattern == nil:
		return outcome{file: File{Name: entry.Name}}
	case !entry.Type.IsRegular() || ctx.Err() != nil:
		return outcome{}
	case access == permission.Confirm:
		// It is counted whether or not it would match, since that too would tell of its content.
		return outcome{err: errSensitive}
	}
	file, err := s.scanFile(ctx, entry.Path, false)
	return outcome{file, err}
}
