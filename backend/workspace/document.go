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
func (w *Workspace) ReadDocument(path string) (Document, error) {
	target, err := w.Resolve(path)
	if err != nil {
		return Document{}, err
	}
	file, err := target.ReadText()
	if err != nil {
		return Document{}, err
	}
	if plain := textfile.New(""); file.Encoding != plain.Encoding || file.LineEnding != plain.LineEnding {
		w.unusual.Store(target.Abs, file)
	} else {
		w.unusual.Delete(target.Abs)
	}
	return documentOf(target, file), nil
}

// SaveDocument stores text in the file's own encoding and line ends. It fails
// with ErrChangedOnDisk if the file is not at version; "" overwrites or creates.
func (w *Workspace) SaveDocument(path, text, version string) (Document, error) {
	target, err := w.Resolve(path)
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
	file, err := target.ReadText()
	if last, known := w.unusual.Load(target.Abs); known && errors.Is(err, fs.ErrNotExist) {
		file, err = last.(textfile.File), nil
	}
	switch {
	case err == nil:
		if file, err = file.WithText(text); err != nil {
			return Document{}, fmt.Errorf("%s was not saved: %w", target.Name, err)
		}
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, textfile.ErrBinary), errors.Is(err, ErrTooLarge):
		file = textfile.New(text)
	default:
		return Document{}, err
	}
	if err := target.write(file.Bytes()); err != nil {
		return Document{}, err
	}
	return documentOf(target, file), nil
}

// ReadText reads and decodes a text file of at most MaxFileSize.
func (p Path) ReadText() (textfile.File, error) {
	data, err := p.Read()
	if err != nil {
		return textfile.File{}, err
	}
	file, err := textfile.Decode(data)
	if err != nil {
		return textfile.File{}, fmt.Errorf("%s is binary, %w", p.Name, err)
	}
	return file, nil
}

func documentOf(path Path, file textfile.File) Document {
	return Document{Path: path.Name, Text: file.Text, Encoding: file.Encoding, LineEnding: file.LineEnding, Version: Version(file.Bytes())}
}
