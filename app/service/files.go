package service

import (
	"errors"
	"io/fs"
	"path"
	"sync"

	"transom/backend/workspace"
)

// maxNamedChanges is how many entries of a folder are named as the user's, before any path is.
const maxNamedChanges = 500

// Files creates, moves and deletes files for the explorer. No call replaces anything.
type Files struct {
	app *App
	// trashed has a trash.Item for each ticket that Restore takes.
	trashed sync.Map
}

// Create makes an empty file or a folder, and returns its path. The name may have folders in it.
func (s *Files) Create(parent, name string, folder bool) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) {
		created, err := workspace.JoinTyped(parent, name)
		if err != nil {
			return "", err
		}
		item, err := p.workspace.Item(created)
		if err != nil {
			return "", err
		}
		return created, p.changeTree(item.Abs, []workspace.Path{item}, func() error { return item.Create(folder) })
	})
}

// Rename gives an entry a name, which may have folders in it, and returns its new path.
func (s *Files) Rename(entry, name string) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) {
		renamed, err := workspace.JoinTyped(path.Dir(entry), name)
		if err != nil {
			return "", err
		}
		return renamed, p.moveItem(entry, renamed)
	})
}

// Move gives an entry a new path, and returns false if that is taken.
func (s *Files) Move(from, to string) (bool, error) {
	return withProject(s.app, func(p *openProject) (bool, error) {
		err := p.moveItem(from, to)
		if errors.Is(err, fs.ErrExist) {
			return false, nil
		}
		return err == nil, err
	})
}

// Copy copies an entry into a folder, under another name if its own is taken, and returns the copy's path.
func (s *Files) Copy(entry, folder string) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) {
		from, to, err := p.itemPair(entry, path.Join(folder, path.Base(entry)))
		if err != nil {
			return "", err
		}
		to = p.workspace.Vacant(to)
		return path.Join(folder, path.Base(to.Name)), p.changeTree(from.Abs, []workspace.Path{to}, func() error { return p.workspace.Copy(from, to) })
	})
}

func (p *openProject) moveItem(entry, target string) error {
	from, to, err := p.itemPair(entry, target)
	if err != nil {
		return err
	}
	return p.changeTree(from.Abs, []workspace.Path{from, to}, func() error { return p.workspace.Move(from, to) })
}

func (p *openProject) itemPair(entry, target string) (from, to workspace.Path, err error) {
	if from, err = p.workspace.Item(entry); err == nil {
		to, err = p.workspace.Item(target)
	}
	return from, to, err
}

// changeTree runs a change of the user's, in which what is at source comes to or leaves each place.
func (p *openProject) changeTree(source string, places []workspace.Path, change func() error) error {
	var named, tops []string
	rests, complete := workspace.Contents(source, maxNamedChanges)
	for _, place := range places {
		tops = append(tops, place.Name)
		for _, rest := range rests {
			named = append(named, place.Abs+rest)
		}
	}
	if !complete {
		named = nil
	}
	err := p.engine.ByUser(named, change)
	if err == nil {
		// Their folders may not be watched.
		p.finder.index.Invalidate()
		p.servers().Changed(tops)
	}
	return err
}
