package textfile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

const streamBuffer = 256 << 10

// Stream reads the lines of a file that is too large to hold.
type Stream struct {
	reader *bufio.Reader
	err    error
}

// NewStream judges the encoding by the start of source. It fails with ErrBinary.
func NewStream(source io.Reader) (*Stream, error) {
	raw := bufio.NewReaderSize(source, streamBuffer)
	head, err := raw.Peek(streamBuffer)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	// The head may end inside a character, which must not count against UTF-8.
	for i := 0; i < utf8.UTFMax && len(head) == streamBuffer-i && head[len(head)-1] >= utf8.RuneSelf; i++ {
		head = head[:len(head)-1]
	}
	detected, err := detect(head)
	if err != nil {
		return nil, err
	}
	if _, err := raw.Discard(len(detected.bom)); err != nil {
		return nil, err
	}
	if detected.charset == nil {
		return &Stream{reader: raw}, nil
	}
	return &Stream{reader: bufio.NewReaderSize(transform.NewReader(raw, detected.decoder()), streamBuffer)}, nil
}

// Lines yields each line without its end, and of a longer line the first 256 KB.
func (s *Stream) Lines(ctx context.Context) iter.Seq[string] {
	return func(yield func(string) bool) {
		for continued := false; ; {
			piece, err := s.reader.ReadSlice('\n')
			if !continued && len(piece) > 0 && !yield(strings.ToValidUTF8(string(bytes.TrimRight(piece, "\r\n")), "\uFFFD")) {
				return
			}
			continued = errors.Is(err, bufio.ErrBufferFull)
			if err == nil || continued {
				err = ctx.Err()
			}
			if err != nil {
				s.err = err
				return
			}
		}
	}
}

// Err returns what ended Lines before the end of the file.
func (s *Stream) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// Lines yields each line of clean text without its end.
func Lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if !yield(strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// Cut returns at most limit bytes of text, ending between characters.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// Shorten is Cut with an ellipsis after the cut, beside which the beginning of a key is still found and hidden.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return Cut(text, limit) + "…"
}
