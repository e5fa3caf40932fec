package git

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
)

// LogEntry is a commit in short.
type LogEntry struct{ ID, Date, Author, Subject, Body string }

// span is a revision or a range of them, resolved to ids. Dots is "", ".." or "...".
type span struct{ from, dots, to string }

func (r *Repository) spanOf(ctx context.Context, revisions string) (s span, err error) {
	for _, dots := range []string{"...", ".."} {
		if from, to, isRange := strings.Cut(revisions, dots); isRange {
			if s.from, err = r.resolve(ctx, cmp.Or(from, "HEAD")); err != nil {
				return s, err
			}
			s.dots, revisions = dots, cmp.Or(to, "HEAD")
			break
		}
	}
	s.to, err = r.resolve(ctx, revisions)
	return s, err
}

// Log lists the newest commits of a revision or a range, HEAD if empty, that touch the paths, if any.
func (r *Repository) Log(ctx context.Context, revisions string, paths []string, limit int) ([]LogEntry, error) {
	if revisions == "" {
		if head, err := r.commitOf(ctx, "HEAD"); head == "" {
			return nil, err
		}
	}
	s, err := r.spanOf(ctx, cmp.Or(revisions, "HEAD"))
	if err != nil {
		return nil, err
	}
	specs, err := r.pathspecs(paths)
	if err != nil {
		return nil, err
	}
	output, err := r.read(ctx, append([]string{
		"log", "-z", "--no-color", "--no-patch", "--encoding=UTF-8", "--format=%h%x00%as%x00%an%x00%s%x00%b",
		"--max-count=" + strconv.Itoa(limit), s.from + s.dots + s.to,
	}, specs...)...)
	var entries []LogEntry
	for fields := range slices.Chunk(records(strings.ToValidUTF8(output, "\uFFFD")), 5) {
		if len(fields) == 5 {
			entries = append(entries, LogEntry{fields[0], fields[1], fields[2], fields[3], strings.TrimSpace(fields[4])})
		}
	}
	return entries, err
}
