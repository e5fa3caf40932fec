package search

import (
	"bytes"
	"context"
	"io"
	"iter"
	"strings"
	"sync"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	maxLineLength = 300
	// leadLength is how much of a long line is kept before its match.
	leadLength = 80
)

// scanFile fails with textfile.ErrBinary, and with workspace.ErrTooLarge unless the file was asked for by name.
func (s *Search) scanFile(ctx context.Context, path workspace.Path, named bool) (File, error) {
	source, info, err := path.Open()
	if err != nil {
		return File{}, err
	}
	defer source.Close()
	if info.Size() > workspace.MaxFileSize {
		stream, err := textfile.NewStream(source)
		if err != nil {
			return File{}, err
		}
		if !named {
			return File{}, workspace.ErrTooLarge
		}
		found := s.scanLines(ctx, path.Name, stream.Lines(ctx))
		return found, stream.Err()
	}
	text, err := readText(source, info.Size())
	if err != nil || !s.pattern.mayMatch(text) {
		return File{}, err
	}
	return s.scanLines(ctx, path.Name, textfile.Lines(text)), nil
}

// buffers spares the garbage collector one allocation for each file.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readText reads only the start of a binary file.
func readText(source io.Reader, size int64) (string, error) {
	data, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(data)
	data.Reset()
	if _, err := data.ReadFrom(io.LimitReader(source, min(size, textfile.SniffLength))); err != nil {
		return "", err
	}
	if rest := size - textfile.SniffLength; rest > 0 {
		if textfile.IsBinary(data.Bytes()) {
			return "", textfile.ErrBinary
		}
		data.Grow(int(rest) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(source, rest)); err != nil {
			return "", err
		}
	}
	file, err := textfile.Decode(data.Bytes())
	return file.Text, err
}

// scanLines stops at the first match beyond the limit, which it counts but does not keep.
func (s *Search) scanLines(ctx context.Context, name string, lines iter.Seq[string]) File {
	found := File{Name: name}
	var above []Line
	number, below := 0, 0
	for text := range lines {
		if number++; ctx.Err() != nil {
			break
		}
		at := s.pattern.find(text)
		switch {
		case at >= 0:
			if found.Matches++; s.query.FilesOnly || found.Matches > s.query.Limit {
				return found
			}
			for _, line := range above {
				found.Lines = append(found.Lines, Line{Number: line.Number, Text: excerpt(line.Text, 0)})
			}
			found.Lines = append(found.Lines, Line{Number: number, Text: excerpt(text, at), Match: true})
			above, below = above[:0], s.query.Context
		case below > 0:
			found.Lines = append(found.Lines, Line{Number: number, Text: excerpt(text, 0)})
			below--
		case s.query.Context > 0:
			above = append(above[max(0, len(above)+1-s.query.Context):], Line{Number: number, Text: text})
		}
	}
	return found
}

// excerpt copies the part of a line around an offset, so that the file's text can be freed.
func excerpt(line string, at int) string {
	if len(line) <= maxLineLength {
		return strings.Clone(line)
	}
	start := len(textfile.Cut(line, max(0, at-leadLength)))
	text := textfile.Cut(line[start:], maxLineLength)
	if start+len(text) < len(line) {
		text += "…"
	}
	if start > 0 {
		text = "…" + text
	}
	return text
}
