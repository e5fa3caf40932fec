package service

import (
	"fmt"

	"transom/backend/lsp"
	"transom/backend/workspace"
)

// Language is the project's language servers.
type Language struct{ app *App }

// LanguagePush says that Report has something new.
type LanguagePush struct{}

func (p *openProject) servers() *lsp.Manager { return p.engine.Languages() }

// withCode runs work on a file in the project, or on one outside to which a server has pointed.
func withCode[Result any](s *Language, path string, work func(*lsp.Manager, workspace.Path) (Result, error)) (Result, error) {
	return withProject(s.app, func(p *openProject) (none Result, err error) {
		file, err := p.workspace.Named(path)
		if err != nil {
			return none, err
		}
		if !p.servers().Offered(file) {
			return none, fmt.Errorf("%s is outside the project, so no language server is asked about it.", path)
		}
		return work(p.servers(), file)
	})
}

// Report returns the servers, and the problems that changed since a revision, or all of them for 0.
func (s *Language) Report(since int) (lsp.LanguageReport, error) {
	return withProject(s.app, func(p *openProject) (lsp.LanguageReport, error) { return p.servers().Report(since), nil })
}

// Reconfigure starts and stops servers to suit the settings, the folder's trust and the PATH.
func (s *Language) Reconfigure() error {
	return s.app.do(func(p *openProject) error { p.servers().Reconfigure(); return nil })
}

// Restart starts all servers anew.
func (s *Language) Restart() error {
	return s.app.do(func(p *openProject) error { p.servers().Restart(); return nil })
}

// Hold names the files that are open in the editor.
func (s *Language) Hold(paths []string) error {
	return s.app.do(func(p *openProject) error {
		var files []workspace.Path
		for _, path := range paths {
			if file, err := p.workspace.Named(path); err == nil && !file.Outside {
				files = append(files, file)
			}
		}
		p.servers().Hold(files)
		return nil
	})
}

// Edit gives an open file's unsaved text, or null once the editor agrees with the disk.
func (s *Language) Edit(path string, unsaved *string) error {
	return s.app.do(func(p *openProject) error {
		file, err := p.workspace.Named(path)
		if err == nil && !file.Outside {
			p.servers().Edit(file, unsaved)
		}
		return err
	})
}
