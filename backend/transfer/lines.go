package transfer

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileBytes = 1 << 30
	// A line has room for the largest file that a checkpoint holds, in Base64.
	maxLineBytes = 256 << 20
)

// lines reads JSON Lines however they were saved: with a BOM, as UTF-16, with any line ends, with blank lines.
type lines struct {
	scanner *bufio.Scanner
	// text is the line in hand until the next is read, and number its place in the file.
	text   []byte
	number int
}

func newLines(r io.Reader) *lines {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 64<<10), maxLineBytes)
	searched := 0
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := bytes.IndexAny(data[searched:], "\r\n")
		if end < 0 && atEOF {
			searched = 0
			return bufio.ScanLines(data, atEOF)
		}
		if end < 0 || searched+end+1 == len(data) && !atEOF {
			searched = max(len(data)-1, 0)
			return 0, nil, nil
		}
		end, searched = searched+end, 0
		if bytes.HasPrefix(data[end:], []byte("\r\n")) {
			end++
		}
		return end + 1, data[:end], nil
	})
	return &lines{scanner: scanner}
}

func (l *lines) next() bool {
	for l.scanner.Scan() {
		l.number++
		if l.text = bytes.Trim(l.scanner.Bytes(), " \t\r\x00\x1a\ufeff"); len(l.text) > 0 {
			return true
		}
	}
	return false
}

func (l *lines) err() error {
	if errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is over %d MB", l.number+1, maxLineBytes>>20)
	}
	return l.scanner.Err()
}

// open refuses what is too large, and a pipe, which could hold up the database for ever.
func open(name string) (*os.File, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such file")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder or a pipe. Name the .jsonl files themselves")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("it is over %d MB", maxFileBytes>>20)
	}
	return os.Open(name)
}

func hashOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
