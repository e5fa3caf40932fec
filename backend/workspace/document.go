package workspace

import (
	"errors"
	"fmt"
	"io/fs"

	"transom/backend/textfile"
)

// Document is a text file as the editor holds it. Path is the real path's Name.
type Document struct {
	Path       string `json:"path"`
	Text       string `json:"text"`
	Encoding   string `json:"encoding"`
	LineEnding string `json:"lineEnding"`
	Version    string `json:"version"`
}

// ReadDocument reads a text file of at most MaxFileSize.
func (w *Workspace) ReadDocument(path string) (Document, error) { return w.ReadDocumentAs(path, "") }

// ReadDocumentAs reads a text file in an encoding; "" has it detected.
func (w *Workspace) ReadDocumentAs(path, encoding string) (Document, error) {
	target, err := w.Named(path)
	if err != nil {
		return Document{}, err
	}
	file, err := target.readTextAs(encoding)
	if err != nil {
		return Document{}, err
	}
	w.noteForm(target, file)
	return documentOf(target, file), nil
}

func (w *Workspace) noteForm(target Path, file textfile.File) {
	if plain := textfile.New(""); file.Encoding != plain.Encoding || file.LineEnding != plain.LineEnding {
		w.unusual.Store(target.Abs, file)
	} else {
		w.unusual.Delete(target.Abs)
	}
}

// SaveDocumentAs stores text in a file that was read in the encoding readAs, converting it to form.
// It fails with ErrChangedOnDisk if the file is not at version; "" overwrites or creates.
func (w *Workspace) SaveDocumentAs(path, text, version, readAs string, form textfile.Form) (Document, error) {
	target, err := w.Named(path)
	if err != nil {
		return Document{}, err
	}
	w.writing.Lock()
	defer w.writing.Unlock()
	if version != "" {
		if err := target.CheckVersion(version); err != nil {
			return Document{}, err
		}
	}
	file, err := target.readTextAs(readAs)
	if last, known := w.unusual.Load(target.Abs); known && errors.Is(err, fs.ErrNotExist) {
		file, err = last.(textfile.File), nil
	}
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, textfile.ErrBinary), errors.Is(err, ErrTooLarge):
		file = textfile.New(text)
		text = file.Text
	case err != nil:
		return Document{}, err
	}
	if file, err = file.Convert(text, form); err != nil {
		return Document{}, fmt.Errorf("%s was not saved: %w", target.Name, err)
	}
	if err := target.write(file.Bytes()); err != nil {
		return Document{}, err
	}
	w.noteForm(target, file)
	return documentOf(target, file), nil
}

// ReadText reads and decodes a text file of at most MaxFileSize.
func (p Path) ReadText() (textfile.File, error) { return p.readTextAs("") }

func (p Path) readTextAs(encoding string) (textfile.File, error) {
	data, err := p.Read()
	if err != nil {
		return textfile.File{}, err
	}
	file, err := textfile.DecodeAs(data, encoding)
	if errors.Is(err, textfile.ErrBinary) {
		err = fmt.Errorf("%s is binary, %w", p.Name, err)
	}
	return file, err
}

func documentOf(path Path, file textfile.File) Document {
	return Document{Path: path.Name, Text: file.Text, Encoding: file.Encoding, LineEnding: file.LineEnding, Version: Version(file.Bytes())}
}
