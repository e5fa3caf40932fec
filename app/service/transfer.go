package service

import (
	"encoding/base64"
	"path/filepath"
	"strings"

	"transom/app/phrases"
	"transom/backend/transfer"
)

// Transfer is export and import.
type Transfer struct{ app *App }

// Exported is a session that was written to the file Name, or else is in Content for a browser to save by that name.
type Exported struct {
	Name    string   `json:"name"`
	Content string   `json:"content,omitempty"`
	LeftOut []string `json:"leftOut,omitempty"`
}

// Export asks in the desktop window where to save a session, and returns no name if that is cancelled.
func (s *Transfer) Export(id string, format transfer.ExportFormat) (exported Exported, err error) {
	session, err := s.app.store.FindSession(id)
	if err != nil {
		return exported, err
	}
	transfer.LearnKey(s.app.ctx, s.app.config, session)
	exported.Name = transfer.FileName(session, format)
	if s.app.desktop == nil {
		var content strings.Builder
		exported.LeftOut, err = transfer.Export(s.app.store, session, format, &content)
		exported.Content = content.String()
		return exported, err
	}
	if exported.Name, err = s.app.desktop.PickSaveFile(phrases.ExportSession, exported.Name); err == nil && exported.Name != "" {
		exported.LeftOut, err = transfer.ExportFile(s.app.store, session, format, exported.Name)
	}
	return exported, err
}

// Find lists the transcripts that Claude Code and Codex have for the project, the oldest first.
func (s *Transfer) Find() ([]transfer.FoundTranscript, error) {
	return withProject(s.app, func(p *openProject) ([]transfer.FoundTranscript, error) {
		return p.engine.Importer().Find(p.config.Getenv, transfer.Claude, transfer.Codex)
	})
}

// PickFiles shows the native file dialog, and returns none if it is cancelled. Desktop only.
func (s *Transfer) PickFiles() ([]string, error) {
	if s.app.desktop == nil {
		return nil, errNoDesktop
	}
	files, err := s.app.desktop.PickFiles(phrases.ImportSessions, "*.jsonl")
	return append([]string{}, files...), err
}

// Import reads a file on this machine.
func (s *Transfer) Import(file string) (transfer.ImportOutcome, error) {
	return s.importing(func(importer transfer.Importer) transfer.ImportOutcome { return importer.File(file) })
}

// Upload is Import for a file that a browser has read, in Base64.
func (s *Transfer) Upload(name, content string) (transfer.ImportOutcome, error) {
	return s.importing(func(importer transfer.Importer) transfer.ImportOutcome {
		return importer.Read(filepath.Base(name), base64.NewDecoder(base64.StdEncoding, strings.NewReader(content)))
	})
}

func (s *Transfer) importing(work func(transfer.Importer) transfer.ImportOutcome) (transfer.ImportOutcome, error) {
	return withProject(s.app, func(p *openProject) (transfer.ImportOutcome, error) { return work(p.engine.Importer()), nil })
}
