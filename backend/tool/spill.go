package tool

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

// MaxSpill is the most bytes that are saved of one result.
const MaxSpill = 64 << 20

// Fit returns content, without known keys, if it is within limits.ResultBytes. Otherwise it saves it
// in limits.SpillDir and returns a preview, which is always the same for the same content.
func Fit(limits Limits, content string) string {
	content = secret.Scrub(content)
	if len(content) <= limits.ResultBytes {
		return content
	}
	// A NUL or a stray byte would make file_read take the file for something other than UTF-8 text.
	content = strings.ReplaceAll(strings.ToValidUTF8(content, "\uFFFD"), "\x00", "␀")
	spill := NewSpill(limits.SpillDir)
	spill.Add(content)
	return spill.Preview(content, content, limits.ResultBytes)
}

// Spill saves a text of any length to a private file that is named by its hash.
// It ends with either Preview or Discard.
type Spill struct {
	file   *os.File
	digest hash.Hash
	size   int64
	err    error
}

// NewSpill begins a file in dir. If that or a write fails, the preview says so.
func NewSpill(dir string) *Spill {
	s := &Spill{digest: sha256.New()}
	if s.err = os.MkdirAll(dir, 0o700); s.err == nil {
		s.file, s.err = os.CreateTemp(dir, "unfinished-*")
	}
	return s
}

// Add appends text, as far as MaxSpill allows.
func (s *Spill) Add(text string) {
	if s.err == nil && s.size < MaxSpill {
		_, s.err = io.WriteString(io.MultiWriter(s.file, s.digest), textfile.Cut(text, int(MaxSpill-s.size)))
	}
	s.size += int64(len(text))
}

// Discard removes the unfinished file.
func (s *Spill) Discard() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}

// Preview finishes the file. It returns, within limit bytes, the start of head
// and the end of tail around a note that leads to the rest.
func (s *Spill) Preview(head, tail string, limit int) string {
	path, err := s.finish()
	size := workspace.FormatSize(s.size)
	note := func(offset int) string {
		if err != nil {
			return fmt.Sprintf("\n[… Cut here. The whole, %s, could not be saved (%s), so ask for less at a time. …]\n", size, rootCause(err))
		}
		saved := "The whole, " + size + ", is"
		if s.size > MaxSpill {
			saved = fmt.Sprintf("Of %s, the first %d MB are", size, MaxSpill>>20)
		}
		return fmt.Sprintf("\n[… Cut here. %s in %s (page it with file_read from offset %d, or use search on it). …]\n", saved, path, offset)
	}
	// No offset has more digits than the limit.
	head, tail = Ends(head, tail, max(limit-len(note(limit)), 0))
	return textfile.Cut(strings.TrimSuffix(head, "\n")+note(strings.Count(head, "\n")+1)+tail, limit)
}

func (s *Spill) finish() (path string, err error) {
	if s.file == nil {
		return "", s.err
	}
	path = filepath.Join(filepath.Dir(s.file.Name()), fmt.Sprintf("%.8x.txt", s.digest.Sum(nil)))
	if err = cmp.Or(s.err, s.file.Close()); err == nil {
		err = os.Rename(s.file.Name(), path)
	}
	if err != nil {
		s.Discard()
	}
	return filepath.ToSlash(path), err
}

// rootCause leaves out the name of the unfinished file, which is random.
func rootCause(err error) string {
	text := err.Error()
	return strings.TrimSpace(text[strings.LastIndexByte(text, ':')+1:])
}

// Ends gives a third of limit to the start of head and the rest to the end of tail.
// It cuts between lines unless that costs over half of a part, and always between characters.
func Ends(head, tail string, limit int) (string, string) {
	head = textfile.Cut(head, limit/3)
	if end := strings.LastIndexByte(head, '\n') + 1; end > len(head)/2 {
		head = head[:end]
	}
	tail = tail[max(len(tail)-(limit-limit/3), 0):]
	for tail != "" && !utf8.RuneStart(tail[0]) {
		tail = tail[1:]
	}
	if start := strings.IndexByte(tail, '\n') + 1; start < len(tail)/2 {
		tail = tail[start:]
	}
	return head, tail
}
