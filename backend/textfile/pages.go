package textfile

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"
)

const (
	// PageSize is about how many bytes a page holds.
	PageSize = 128 << 10
	// A line that goes on for longer than this past a page's end is cut.
	pageReach = 8 << 10
)

// Pages reads any part of a file that is too large to hold, at the same cost.
type Pages struct {
	source  io.ReaderAt
	codec   codec
	newline []byte
}

// NewPages judges the encoding by the start of source. It fails with ErrBinary.
func NewPages(source io.ReaderAt) (Pages, error) {
	pages := Pages{source: source}
	head, err := pages.bytesAt(0)
	if err != nil {
		return Pages{}, err
	}
	if pages.codec, err = detect(head); err != nil {
		return Pages{}, err
	}
	newline, err := pages.codec.encode("\n")
	pages.newline = []byte(newline)
	return pages, err
}

// Text returns a page, counted from 0, as clean text. Together the pages hold each character once.
func (p Pages) Text(page int) (string, error) {
	data, err := p.bytesAt(int64(page) * PageSize)
	if err != nil {
		return "", err
	}
	start, end := min(len(p.codec.bom), len(data)), len(data)
	if page > 0 {
		start = p.firstBreak(data)
	}
	if len(data) > PageSize {
		end = PageSize + p.firstBreak(data[PageSize:])
	}
	return Normalize(p.codec.decode(data[start:end])), nil
}

func (p Pages) bytesAt(offset int64) ([]byte, error) {
	data := make([]byte, PageSize+pageReach)
	length, err := p.source.ReadAt(data, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:length], err
}

// firstBreak finds the start of a line, or failing that of a character.
func (p Pages) firstBreak(data []byte) int {
	data = data[:min(len(data), pageReach)]
	unit := len(p.newline)
	for at := 0; at < len(data); at += unit {
		if bytes.HasPrefix(data[at:], p.newline) {
			return at + unit
		}
	}
	for at := 0; at < len(data); at += unit {
		if p.beginsCharacter(data[at:]) {
			return at
		}
	}
	return 0
}

func (p Pages) beginsCharacter(data []byte) bool {
	switch {
	case p.codec.charset == nil:
		return utf8.RuneStart(data[0])
	case len(p.newline) == 1:
		return data[0] < '0' // no legacy encoding has such a byte inside a character
	}
	first, _ := utf8.DecodeRuneInString(p.codec.decode(data[:min(len(data), 4)]))
	return first != utf8.RuneError
}
