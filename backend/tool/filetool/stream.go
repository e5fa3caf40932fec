package filetool

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"transom/backend/textfile"
	"transom/backend/workspace"
)

// streamPage reads no further than the page, so size and time stand in for the version.
func streamPage(ctx context.Context, path workspace.Path, f frame) (reading, error) {
	source, info, err := path.Open()
	if err != nil {
		return reading{}, err
	}
	defer source.Close()
	read := reading{
		version: fmt.Sprintf("%d@%d", info.Size(), info.ModTime().UnixNano()),
		total:   " of a " + workspace.FormatSize(info.Size()) + " file",
	}
	stream, err := textfile.NewStream(source)
	if err != nil {
		return reading{}, err
	}
	if f.skip+f.budget >= streamedLineLength {
		read.page, err = farPage(ctx, io.NewSectionReader(source, 0, info.Size()), f)
		return read, err
	}
	read.page = paginate(stream.Lines(ctx), f)
	return read, stream.Err()
}

// streamedLineLength is how much of a line a textfile.Stream yields.
const streamedLineLength = 256 << 10

// farPage shows a stretch of one line that lies further in than a stream goes.
func farPage(ctx context.Context, source io.Reader, f frame) (page, error) {
	reader := bufio.NewReaderSize(source, streamedLineLength)
	if head, _ := reader.Peek(len("\uFEFF")); string(head) == "\uFEFF" {
		_, _ = reader.Discard(len(head))
	}
	// Starting a little early lets a column inside a character move back to its start.
	start := max(f.skip-utf8.UTFMax, 0)
	var kept []byte
	for line, passed := 1, 0; line <= f.first && len(kept) < 2*f.budget; {
		piece, err := reader.ReadSlice('\n')
		if line == f.first {
			kept = append(kept, piece[min(max(start-passed, 0), len(piece)):]...)
			passed += len(piece)
		}
		switch {
		case ctx.Err() != nil:
			return page{}, ctx.Err()
		case err == nil:
			line++
		case errors.Is(err, io.EOF) && line < f.first:
			return page{reached: line}, nil
		case errors.Is(err, io.EOF):
			line++
		case !errors.Is(err, bufio.ErrBufferFull):
			return page{}, err
		}
	}
	f.skip -= start
	// Empty lines stand in for those before, so that the line gets its number.
	lines := func(yield func(string) bool) {
		for range f.first - 1 {
			yield("")
		}
		if rest, _ := reader.Peek(1); yield(string(bytes.TrimRight(kept, "\r\n"))) && len(rest) > 0 {
			yield("")
		}
	}
	p := paginate(lines, f)
	if !utf8.ValidString(p.text) || strings.Contains(p.text, "\x00") {
		return page{}, errors.New("in a file over 10 MB, only UTF-8 can be read this far into a line; use a shell command")
	}
	p.parts = []part{{p.parts[0].from + start, p.parts[0].to + start}}
	return p, nil
}
