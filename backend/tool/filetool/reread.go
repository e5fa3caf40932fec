package filetool

import (
	"fmt"
	"sync"

	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/tool"
)

// rereads follows the pages that a model reads of a file which changed behind its
// back. The new version counts as seen only once they cover all of it.
type rereads struct {
	mu       sync.Mutex
	underway map[rereadKey]reread
}

type rereadKey struct{ session, path string }

type reread struct {
	version string
	// seen has, by line number, how many bytes were shown from the line's start on.
	seen map[int]int
}

// note records the version that was read, unless that would let a rewrite erase lines which the model never saw.
func (r *rereads) note(session tool.Session, file target, read reading) error {
	seen, wasSeen := session.SeenVersion(file.Name)
	if wasSeen && seen != read.version && !r.add(rereadKey{session.ID(), file.Name}, read) {
		return nil
	}
	return session.Record(event.FileSeen{Path: file.Name, Version: read.version})
}

// add reports whether the whole file has now been read.
func (r *rereads) add(key rereadKey, read reading) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	progress := r.underway[key]
	if progress.version != read.version {
		progress = reread{read.version, map[int]int{}}
		r.underway[key] = progress
	}
	for i, shown := range read.parts {
		if line := read.first + i; shown.from <= progress.seen[line] {
			progress.seen[line] = max(progress.seen[line], shown.to)
		}
	}
	if progress.gap(read.source) != "" {
		return false
	}
	delete(r.underway, key)
	return true
}

// gap gives file_read's arguments for the first part of text that was not shown, if any.
func (r reread) gap(text string) string {
	number := 0
	for line := range textfile.Lines(text) {
		number++
		switch seen, shown := r.seen[number]; {
		case !shown:
			return fmt.Sprintf("offset %d", number)
		case seen < len(line):
			return fmt.Sprintf("offset %d and column %d", number, seen+1)
		}
	}
	return ""
}

// refusal tells the model how it can still change a stale file.
func (r *rereads) refusal(session tool.Session, file target, planned change) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	advice := "Read it again first, all of it"
	if progress := r.underway[rereadKey{session.ID(), file.Name}]; progress.version == planned.version {
		advice = "You have seen only part of it since: read the rest, from " + progress.gap(planned.before.Text)
	}
	return fmt.Errorf("%s has changed since you last read it, and this write would erase that change. %s, or patch it, which keeps the change", file.Name, advice)
}
