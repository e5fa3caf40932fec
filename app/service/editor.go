package service

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"transom/backend/codestyle"
	"transom/backend/textfile"
	"transom/backend/unsaved"
	"transom/backend/viewer"
	"transom/backend/workspace"
)

// maxLineLength is the longest line that is edited without asking.
const maxLineLength = 1 << 20

// Editor is the files in tabs: their text, other ways to show them, and the copies of what is unsaved.
type Editor struct{ app *App }

// OpenedFile has a Document to edit, or else Raw, with Reason saying why.
type OpenedFile struct {
	Document *workspace.Document `json:"document,omitempty"`
	Style    codestyle.CodeStyle `json:"style"`
	Raw      *viewer.RawFile     `json:"raw,omitempty"`
	Reason   string              `json:"reason"`
}

// Open reads a file, or returns null if it does not exist, and watches it from now on.
// An empty encoding is detected. With longLines, no line is too long to edit.
func (s *Editor) Open(path, encoding string, longLines bool) (*OpenedFile, error) {
	return withProject(s.app, func(p *openProject) (*OpenedFile, error) {
		p.watchFolderOf(path)
		target, err := p.workspace.Named(path)
		if err != nil {
			return nil, err
		}
		opened, style := &OpenedFile{}, codestyle.Of(p.workspace, target)
		document, err := p.workspace.ReadDocumentAs(path, cmp.Or(encoding, style.EncodingOf(target)))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, nil
		case errors.Is(err, textfile.ErrBinary), errors.Is(err, workspace.ErrTooLarge):
			opened.Reason = err.Error()
		case err != nil:
			return nil, err
		case longLines || !hasLongLine(document.Text):
			return &OpenedFile{Document: &document, Style: style}, nil
		}
		return viewing(s.app, path, func(file *viewer.File) (*OpenedFile, error) {
			opened.Raw = &file.RawFile
			return opened, nil
		})
	})
}

func hasLongLine(text string) bool {
	for line := range strings.Lines(text) {
		if len(line) > maxLineLength {
			return true
		}
	}
	return false
}

// Save writes a file that was read in the encoding readAs, converting it to form.
// It returns null if the disk no longer holds that version. An empty version overwrites.
func (s *Editor) Save(path, text, version, readAs string, form textfile.Form) (*workspace.Document, error) {
	return withProject(s.app, func(p *openProject) (*workspace.Document, error) {
		target, err := p.workspace.Named(path)
		if err != nil {
			return nil, err
		}
		readAs = cmp.Or(readAs, codestyle.Of(p.workspace, target).EncodingOf(target))
		var document workspace.Document
		err = p.engine.ByUser([]string{path}, func() (err error) {
			document, err = p.workspace.SaveDocumentAs(path, text, version, readAs, form)
			return err
		})
		return documentUnless(workspace.ErrChangedOnDisk, document, err)
	})
}

// Encodings lists those that a file can be read and saved in.
func (s *Editor) Encodings() []string { return textfile.Encodings() }

// Keep stores a copy of unsaved text. It names the project, since it may arrive after another has opened.
func (s *Editor) Keep(project string, kept unsaved.UnsavedCopy) error {
	return unsaved.Of(s.app.store.Home(), project).Keep(kept)
}

// Drop removes what Keep stored.
func (s *Editor) Drop(project, path string) error {
	return unsaved.Of(s.app.store.Home(), project).Drop(path)
}

// Kept returns a project's copies. One that can't be read becomes a notice.
func (s *Editor) Kept(project string) []unsaved.UnsavedCopy {
	copies, err := unsaved.Of(s.app.store.Home(), project).List()
	if err != nil {
		s.app.push(Push{Kind: PushNotice, Text: err.Error()})
	}
	return copies
}
