package replace

import (
	"errors"
	"unicode/utf16"
	"unicode/utf8"

	"transom/backend/diff"
	"transom/backend/search"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

var errMisplaced = errors.New("the edits do not fit the file; search again")

// edit returns a file's bytes before and after the edits.
func edit(target workspace.Path, wanted FileHitEdits) (old, edited []byte, err error) {
	file, err := target.ReadText()
	if err != nil {
		return nil, nil, err
	}
	if search.TextVersion(file.Text) != wanted.Version {
		return nil, nil, workspace.ErrChangedOnDisk
	}
	edits, err := inBytes(file.Text, wanted.Edits)
	if err != nil {
		return nil, nil, err
	}
	next, err := file.WithEdits(edits)
	return file.Bytes(), next.Bytes(), err
}

func inBytes(text string, edits []HitEdit) ([]diff.Edit, error) {
	offset, units := 0, 0
	reach := func(wanted int) bool {
		for units < wanted && offset < len(text) {
			char, size := utf8.DecodeRuneInString(text[offset:])
			offset, units = offset+size, units+utf16.RuneLen(char)
		}
		return units == wanted
	}
	converted := make([]diff.Edit, len(edits))
	for i, edit := range edits {
		if !reach(edit.From) {
			return nil, errMisplaced
		}
		start := offset
		if !reach(edit.To) {
			return nil, errMisplaced
		}
		converted[i] = diff.Edit{Start: start, End: offset, New: textfile.Normalize(edit.Text)}
	}
	return converted, nil
}
