// Package viewer shows files that the editor can't hold: images, binary files and huge ones.
package viewer

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	hexPageSize = 16 << 10
	hexRow      = 16
)

// RawKind says how a file is shown.
type RawKind string

// The kinds of file that are shown but not edited.
const (
	RawImage    RawKind = "image"
	RawBinary   RawKind = "binary"
	RawLarge    RawKind = "large"
	RawLongLine RawKind = "longLine"
)

// RawFile describes a file that is not edited. Stamp changes when the file does.
type RawFile struct {
	Kind  RawKind `json:"kind"`
	Size  int64   `json:"size"`
	Pages int     `json:"pages"`
	Stamp string  `json:"stamp"`
}

// File is an open regular file.
type File struct {
	RawFile
	source *os.File
	text   textfile.Pages
}

// Open judges a file by its first bytes.
func Open(path workspace.Path) (*File, error) {
	source, info, err := path.Open()
	if err != nil {
		return nil, err
	}
	file := &File{source: source, RawFile: RawFile{Kind: RawLarge, Size: info.Size(), Stamp: fmt.Sprint(info.Size(), info.ModTime().UnixNano())}}
	pageSize := int64(textfile.PageSize)
	file.text, err = textfile.NewPages(source)
	switch {
	case errors.Is(err, textfile.ErrBinary):
		file.Kind, pageSize = RawBinary, hexPageSize
		head := make([]byte, 512)
		if length, _ := source.ReadAt(head, 0); bitmapType(head[:length]) != "" {
			file.Kind = RawImage
		}
	case err != nil:
		source.Close()
		return nil, path.Explain(err)
	case file.Size <= workspace.MaxFileSize:
		file.Kind = RawLongLine
	}
	file.Pages = int(max(1, (file.Size+pageSize-1)/pageSize))
	return file, nil
}

// Close releases the file.
func (f *File) Close() { f.source.Close() }

// Page returns a page, counted from 0, as text or as a hex dump. Past either end it returns the nearest.
func (f *File) Page(page int) (string, error) {
	page = min(max(page, 0), f.Pages-1)
	if f.Kind == RawLarge || f.Kind == RawLongLine {
		return f.text.Text(page)
	}
	offset := int64(page) * hexPageSize
	data, err := io.ReadAll(io.NewSectionReader(f.source, offset, hexPageSize))
	var dump strings.Builder
	for row := range slices.Chunk(data, hexRow) {
		_, columns, _ := strings.Cut(hex.Dump(row), " ")
		fmt.Fprintf(&dump, "%08x %s", offset, columns)
		offset += hexRow
	}
	return dump.String(), err
}

// Find returns the first page from a given one on that holds text in any letter case, or -1. It goes round at the end.
func (f *File) Find(ctx context.Context, text string, from int) (int, error) {
	text = strings.ToLower(text)
	for step := range f.Pages {
		page := (max(from, 0) + step) % f.Pages
		content, err := f.Page(page)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return -1, err
		}
		if strings.Contains(strings.ToLower(content), text) {
			return page, nil
		}
	}
	return -1, nil
}
