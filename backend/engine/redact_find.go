package engine

import (
	"database/sql"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/secret"
	"transom/backend/store"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// findings are a Redaction with what it takes to carry it out.
type findings struct {
	Redaction
	db      *store.Store
	id      string
	request RedactRequest
	matcher *secret.Matcher
	// counts has each of Sessions, with the occurrences in its line.
	counts                    map[string]int
	dirs, spills, doomedBlobs []string
}

// secretSearch looks at each event, saved result and checkpoint copy of a family of sessions once.
type secretSearch struct {
	*findings
	inEvent map[int64]int
	inSpill map[string]int
	inBlob  map[string]bool
	// dir is the project of the events in hand, and looked has the files that were read.
	dir    string
	looked map[string]bool
}

// findSecret's findings are never nil.
func findSecret(db *store.Store, id string, request RedactRequest) (_ *findings, err error) {
	found := &findings{
		Redaction: Redaction{Sessions: []string{}, Checkpointed: []string{}, Files: []string{}, Elsewhere: []store.SessionInfo{}},
		db:        db, id: id, request: request, counts: map[string]int{},
	}
	if found.matcher, err = secret.NewMatcher(request.Text); err != nil {
		return found, err
	}
	family, err := db.Family(id)
	if err != nil {
		return found, err
	}
	search := secretSearch{findings: found, inEvent: map[int64]int{}, inSpill: map[string]int{}, inBlob: map[string]bool{}, looked: map[string]bool{}}
	for _, member := range family {
		if err := search.line(member.ID); err != nil {
			return found, err
		}
		// Most titles only repeat a message, but the user's own need not.
		if _, count := found.matcher.Text(member.Title); count > 0 && found.counts[member.ID] == 0 {
			found.counts[member.ID], found.Count = count, found.Count+count
		}
		found.dirs = append(found.dirs, member.Folder())
	}
	if err := search.unfinishedSpills(); err != nil {
		return found, err
	}
	found.Sessions = slices.AppendSeq(found.Sessions, maps.Keys(found.counts))
	for _, names := range []*[]string{&found.Sessions, &found.Checkpointed, &found.Files, &found.dirs} {
		slices.Sort(*names)
		*names = slices.Compact(*names)
	}

	holders, err := db.SessionsHolding(strings.TrimSpace(request.Text))
	for _, other := range holders {
		if !slices.ContainsFunc(family, func(member store.SessionInfo) bool { return member.ID == other.ID }) {
			other.Title, _ = found.matcher.Text(other.Title)
			found.Elsewhere = append(found.Elsewhere, other)
		}
	}
	return found, err
}

func (s secretSearch) line(id string) error {
	events, err := s.db.Events(id, 0)
	if err != nil {
		return err
	}
	for _, e := range events {
		if started, ok := e.Data.(event.SessionStarted); ok {
			s.dir = started.Dir
		}
		count, seen := s.inEvent[e.ID]
		if !seen {
			if count, err = s.event(e.Data); err != nil {
				return err
			}
			s.inEvent[e.ID] = count
			s.Count += count
		}
		if count > 0 {
			s.counts[id] += count
		}
	}
	return nil
}

func (s secretSearch) event(payload event.Payload) (count int, err error) {
	_, count = s.matcher.Payload(payload)
	switch data := payload.(type) {
	case event.ToolResult:
		for _, name := range store.SpillName().FindAllString(data.Content, -1) {
			inFile, err := s.spill(filepath.Join(s.db.Home(), name))
			if err != nil {
				return 0, err
			}
			count += inFile
		}
	case event.FileSeen:
		s.file(data.Path)
	case event.UserMessage:
		for _, mention := range data.Mentions {
			if mention.Version != "" {
				s.file(mention.Path)
			}
		}
	case event.EditStarted:
		err = s.copies(data.Path, data.Before)
	case event.FilesChanged:
		err = s.changes(data.Changes)
	case event.Rewound:
		err = s.changes(data.Changes)
	case event.ChangesReviewed:
		err = s.changes(data.Changes)
	}
	return count, err
}

// spill counts a file's occurrences the first time that it is named.
func (s secretSearch) spill(path string) (int, error) {
	if _, seen := s.inSpill[path]; seen {
		return 0, nil
	}
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	if _, s.inSpill[path] = s.matcher.Text(string(content)); s.inSpill[path] > 0 {
		s.spills = append(s.spills, path)
	}
	return s.inSpill[path], nil
}

// unfinishedSpills finds output that a killed process left, which no event names.
func (s secretSearch) unfinishedSpills() error {
	names, err := fs.Glob(os.DirFS(s.db.Home()), "results/*/unfinished-*")
	for _, name := range names {
		if _, err := s.spill(filepath.Join(s.db.Home(), name)); err != nil {
			return err
		}
	}
	return err
}

func (s secretSearch) changes(set event.ChangeSet) error {
	changes, err := checkpoint.Load(s.db, set)
	for _, change := range changes {
		if err := s.copies(change.Path, change.Before.Blob, change.After.Blob); err != nil {
			return err
		}
	}
	return err
}

// copies notes a changed file whose copies hold the secret.
func (s secretSearch) copies(path string, hashes ...string) error {
	s.file(path)
	for _, hash := range hashes {
		if _, seen := s.inBlob[hash]; !seen && hash != "" {
			content, err := s.db.Blob(hash)
			if err != nil && !errors.Is(err, sql.ErrNoRows) {
				return err
			}
			if s.inBlob[hash] = s.holds(content); s.inBlob[hash] && s.request.DeleteCopies {
				s.doomedBlobs = append(s.doomedBlobs, hash)
			}
		}
		if s.inBlob[hash] {
			name, _ := s.matcher.Text(path)
			s.Checkpointed = append(s.Checkpointed, name)
		}
	}
	return nil
}

// file notes a file that has the secret in its name, or in its content as it is now.
func (s secretSearch) file(path string) {
	file := workspace.Path{Abs: filepath.FromSlash(path), Name: path}
	if !filepath.IsAbs(file.Abs) {
		file.Abs = filepath.Join(s.dir, file.Abs)
	}
	if s.looked[file.Abs] {
		return
	}
	s.looked[file.Abs] = true
	content, _ := file.Read() // what is gone or too large is in no checkpoint either
	if name, inName := s.matcher.Text(path); inName > 0 || s.holds(content) {
		s.Files = append(s.Files, name)
	}
}

func (s secretSearch) holds(content []byte) bool {
	text := string(content)
	if file, err := textfile.Decode(content); err == nil {
		text = file.Text
	}
	_, count := s.matcher.Text(text)
	return count > 0
}

// redactSpill keeps the file's name, by which the session knows it.
func redactSpill(matcher *secret.Matcher, path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, _ := matcher.Text(string(content))
	fresh := path + ".redacted"
	if err = os.WriteFile(fresh, []byte(text), 0o600); err == nil {
		err = os.Rename(fresh, path)
	}
	if err != nil {
		_ = os.Remove(fresh)
	}
	return err
}
