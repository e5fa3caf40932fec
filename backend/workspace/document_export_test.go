package workspace

import "transom/backend/textfile"

// SaveDocument keeps the file's own encoding and line ends.
func (w *Workspace) SaveDocument(path, text, version string) (Document, error) {
	return w.SaveDocumentAs(path, text, version, "", textfile.Form{})
}
