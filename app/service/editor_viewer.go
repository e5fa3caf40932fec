package service

import (
	"fmt"

	"transom/backend/viewer"
)

// Page returns a page of a huge or binary file, counted from 0.
func (s *Editor) Page(path string, page int) (string, error) {
	return viewing(s.app, path, func(file *viewer.File) (string, error) { return file.Page(page) })
}

// FindPage returns the first page from a given one on that holds text, or -1.
func (s *Editor) FindPage(path, text string, from int) (int, error) {
	return viewing(s.app, path, func(file *viewer.File) (int, error) { return file.Find(s.app.ctx, text, from) })
}

// Image returns an image as a data address. One that is embedded in a document must be in the project.
func (s *Editor) Image(path string, embedded bool) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) {
		target, err := p.workspace.Named(path)
		if err != nil {
			return "", err
		}
		if embedded && target.Outside {
			return "", fmt.Errorf("%s is outside the project", path)
		}
		p.watchFolderOf(path)
		return viewer.ImageAddress(target)
	})
}

func viewing[Result any](app *App, path string, work func(*viewer.File) (Result, error)) (Result, error) {
	return withProject(app, func(p *openProject) (none Result, err error) {
		target, err := p.workspace.Named(path)
		if err != nil {
			return none, err
		}
		file, err := viewer.Open(target)
		if err != nil {
			return none, err
		}
		defer file.Close()
		return work(file)
	})
}
