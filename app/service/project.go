package service

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"transom/backend/git"
	"transom/backend/workspace"
)

// Project is the open folder and its files.
type Project struct{ app *App }

// ProjectInfo describes the open project. DemoPrompt is set only in the demo,
// and Problem says why the folder given at launch is not open.
type ProjectInfo struct {
	Dir        string `json:"dir"`
	Name       string `json:"name"`
	Branch     string `json:"branch"`
	DemoPrompt string `json:"demoPrompt"`
	Problem    string `json:"problem"`
}

// RecentProject is a folder that was opened before.
type RecentProject struct {
	Dir     string `json:"dir"`
	Name    string `json:"name"`
	Missing bool   `json:"missing"`
}

// Info describes the open project; Dir is empty if there is none.
func (s *Project) Info() ProjectInfo {
	project := s.app.project.Load()
	if project == nil {
		return ProjectInfo{Problem: s.app.launchProblem}
	}
	info := ProjectInfo{Dir: project.workspace.Root(), Name: project.name(), Branch: git.Branch(project.workspace.Root())}
	if project.demo != nil {
		info.DemoPrompt = project.demo.Prompt
	}
	return info
}

// Open replaces the open project, and stops its runs.
func (s *Project) Open(dir string) (ProjectInfo, error) { return s.opened(s.app.enter(dir, "")) }

// OpenDemo opens a scratch sample project that a scripted model works on.
func (s *Project) OpenDemo() (ProjectInfo, error) { return s.opened(s.app.openDemo()) }

func (s *Project) opened(err error) (ProjectInfo, error) {
	if s.app.desktop != nil {
		s.app.releaseLeft()
		s.app.tellTray()
		s.app.desktop.SetTitle(s.app.Title())
	} else {
		s.app.push(Push{Kind: PushResync}) // other browser tabs share the project
	}
	return s.Info(), err
}

// Recent lists the projects opened before, newest first.
func (s *Project) Recent() ([]RecentProject, error) {
	dirs, err := s.app.store.RecentProjects()
	recent := make([]RecentProject, len(dirs))
	for i, dir := range dirs {
		_, missing := os.Stat(dir)
		recent[i] = RecentProject{Dir: dir, Name: filepath.Base(dir), Missing: missing != nil}
	}
	return recent, err
}

// List returns a folder's entries ("." is the root), and watches it from now on.
func (s *Project) List(dir string) ([]workspace.Entry, error) {
	return withProject(s.app, func(p *openProject) ([]workspace.Entry, error) {
		p.watch(dir)
		return p.workspace.List(dir)
	})
}

// Read returns a text file, or null if it does not exist, and watches it from now on.
func (s *Project) Read(path string) (*workspace.Document, error) {
	return withProject(s.app, func(p *openProject) (*workspace.Document, error) {
		p.watchFolderOf(path)
		document, err := p.workspace.ReadDocument(path)
		return documentUnless(fs.ErrNotExist, document, err)
	})
}

// SetUnsaved names the files with unsaved edits, which the agent must leave alone.
func (s *Project) SetUnsaved(paths []string) {
	if project := s.app.project.Load(); project != nil {
		project.workspace.SetUnsaved(paths)
		project.hasUnsaved.Store(len(paths) > 0)
	}
}

// documentUnless turns an error that the page expects into null.
func documentUnless(expected error, document workspace.Document, err error) (*workspace.Document, error) {
	if errors.Is(err, expected) {
		return nil, nil
	}
	return &document, err
}
