package service

import (
	"context"
	"errors"
	"io/fs"

	"transom/backend/replace"
	"transom/backend/search"
)

// SearchPush carries more hits of the search with that ID. The last has Ended, and Stopped if it was cut short.
// With Reindexed it says only that files have come or gone, so Paths would answer differently.
type SearchPush struct {
	ID        string            `json:"id,omitempty"`
	Files     []search.FileHits `json:"files,omitempty"`
	Ended     *search.Coverage  `json:"ended,omitempty"`
	Stopped   bool              `json:"stopped,omitempty"`
	Reindexed bool              `json:"reindexed,omitempty"`
}

// Search stops the running search and starts another, whose hits are pushed. unsaved has texts by path, to search in place of those files.
func (s *Find) Search(id string, query search.TextQuery, unsaved map[string]string) error {
	return s.app.do(func(p *openProject) error {
		f := p.finder
		f.mu.Lock()
		defer f.mu.Unlock()
		f.stopSearch()
		checked, err := search.NewText(query)
		if err != nil || f.closed {
			return err
		}
		ctx, stop := context.WithCancel(p.app.ctx)
		f.stopSearch = stop
		f.searching.Go(func() { p.pushHits(ctx, id, checked, unsaved) })
		return nil
	})
}

func (p *openProject) pushHits(ctx context.Context, id string, text *search.TextSearch, unsaved map[string]string) {
	pacer := search.Pacer{Send: func(files []search.FileHits) {
		p.app.push(Push{Kind: PushSearch, Search: &SearchPush{ID: id, Files: files}})
	}}
	coverage := text.Sweep(ctx, p.workspace.Root(), unsaved, func(files []search.FileHits) { pacer.Add(ctx, files) })
	last := &SearchPush{ID: id, Ended: &coverage, Stopped: ctx.Err() != nil}
	if !last.Stopped {
		last.Files = pacer.Unsent()
	}
	p.app.push(Push{Kind: PushSearch, Search: last})
}

// StopSearch stops the running search, if there is one.
func (s *Find) StopSearch() {
	if project := s.app.project.Load(); project != nil {
		project.finder.mu.Lock()
		defer project.finder.mu.Unlock()
		project.finder.stopSearch()
	}
}

// SearchFile searches one file, or its text in unsaved. A file that is gone has no hits.
func (s *Find) SearchFile(path string, query search.TextQuery, unsaved map[string]string) (search.FileHits, error) {
	return withProject(s.app, func(p *openProject) (search.FileHits, error) {
		checked, err := search.NewText(query)
		if err != nil {
			return search.FileHits{}, err
		}
		text, onScreen := unsaved[path]
		if !onScreen {
			document, err := p.workspace.ReadDocument(path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return search.FileHits{}, err
			}
			text = document.Text
		}
		return checked.In(path, text, search.MaxHits), nil
	})
}

// Replace edits files on disk, except those that have changed since they were searched or have unsaved edits.
func (s *Find) Replace(files []replace.FileHitEdits) (replace.ReplaceOutcome, error) {
	return withProject(s.app, func(p *openProject) (replace.ReplaceOutcome, error) { return p.finder.replacer.Apply(files) })
}

// UndoReplace takes a replacement back, except in files that have changed since.
func (s *Find) UndoReplace(id int) (replace.ReplaceOutcome, error) {
	return withProject(s.app, func(p *openProject) (replace.ReplaceOutcome, error) { return p.finder.replacer.Undo(id) })
}
