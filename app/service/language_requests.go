package service

import (
	"transom/backend/lsp"
	"transom/backend/workspace"
)

// Renamed names the files that a rename wrote, and has the new text for those that are unsaved in the editor.
type Renamed struct {
	Written []string          `json:"written"`
	Unsaved []lsp.CodeRewrite `json:"unsaved"`
}

// Source returns the text of a file to which Definition or References has pointed.
func (s *Language) Source(path string) (string, error) {
	return withCode(s, path, func(_ *lsp.Manager, file workspace.Path) (string, error) {
		read, err := file.ReadText()
		return read.Text, err
	})
}

// Hover returns Markdown about what is at a position, or "".
func (s *Language) Hover(path string, at lsp.CodePosition) (string, error) {
	return withCode(s, path, func(m *lsp.Manager, file workspace.Path) (string, error) { return m.Hover(s.app.ctx, file, at) })
}

// Complete returns what could be typed at a position. Trigger is the character that called for it, or "".
func (s *Language) Complete(path string, at lsp.CodePosition, trigger string) (lsp.CodeSuggestions, error) {
	return withCode(s, path, func(m *lsp.Manager, file workspace.Path) (lsp.CodeSuggestions, error) {
		return m.Complete(s.app.ctx, file, at, trigger)
	})
}

// Resolve fills in a suggestion's documentation and edits.
func (s *Language) Resolve(path, unresolved string) (lsp.CodeSuggestion, error) {
	return withCode(s, path, func(m *lsp.Manager, file workspace.Path) (lsp.CodeSuggestion, error) {
		return m.Resolve(s.app.ctx, file, unresolved)
	})
}

// Definition returns where the name at a position is defined.
func (s *Language) Definition(path string, at lsp.CodePosition) ([]lsp.CodePlace, error) {
	return withCode(s, path, func(m *lsp.Manager, file workspace.Path) ([]lsp.CodePlace, error) {
		return m.Definition(s.app.ctx, file, at)
	})
}

// References returns where the name at a position is defined and used.
func (s *Language) References(path string, at lsp.CodePosition) ([]lsp.CodePlace, error) {
	return withCode(s, path, func(m *lsp.Manager, file workspace.Path) ([]lsp.CodePlace, error) {
		return m.References(s.app.ctx, file, at)
	})
}

// Outline returns a file's declarations.
func (s *Language) Outline(path string) ([]lsp.OutlineItem, error) {
	return withCode(s, path, func(m *lsp.Manager, file workspace.Path) ([]lsp.OutlineItem, error) {
		return m.Outline(s.app.ctx, file)
	})
}

// Symbols returns the project's declarations that fit a query.
func (s *Language) Symbols(query string) ([]lsp.OutlineItem, error) {
	return withProject(s.app, func(p *openProject) ([]lsp.OutlineItem, error) { return p.servers().Symbols(s.app.ctx, query) })
}

// Format returns a file's text as its server would lay it out.
func (s *Language) Format(path string, tabSize int, spaces bool) (lsp.CodeRewrite, error) {
	return withCode(s, path, func(m *lsp.Manager, file workspace.Path) (lsp.CodeRewrite, error) {
		return m.Format(s.app.ctx, file, tabSize, spaces)
	})
}

// Rename renames what is at a position in every file. It writes all the saved files, or none.
func (s *Language) Rename(path string, at lsp.CodePosition, name string) (Renamed, error) {
	return withProject(s.app, func(p *openProject) (Renamed, error) {
		renaming, err := withCode(s, path, func(m *lsp.Manager, file workspace.Path) (lsp.Renaming, error) {
			return m.Rename(s.app.ctx, file, at, name)
		})
		if err != nil {
			return Renamed{}, err
		}
		renamed := Renamed{Written: []string{}, Unsaved: append([]lsp.CodeRewrite{}, renaming.Unsaved...)}
		for _, write := range renaming.Writes {
			renamed.Written = append(renamed.Written, write.File.Name)
		}
		defer p.servers().Changed(renamed.Written)
		return renamed, p.engine.ByUser(renamed.Written, func() error { return p.workspace.ReplaceAll(renaming.Writes) })
	})
}
