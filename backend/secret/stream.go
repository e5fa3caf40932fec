package secret

import (
	"io"
	"strings"
)

// harmless is how many of a key's first bytes may be shown, so that ordinary text never waits: they are "sk-" or the like.
const harmless = 3

// Stream is Scrub for a text that comes in pieces. Its zero value is ready, and it is not safe for concurrent use.
type Stream struct {
	// open is the end of the text that may be the beginning of a key, of which shown is out already.
	open, shown string
}

// Next returns what can be shown by now.
func (s *Stream) Next(piece string) string {
	keys := known.Load()
	if keys == nil {
		return piece
	}
	text, shownBefore := s.open+piece, s.shown
	settled := keys.settled(text)
	if s.open, s.shown = text[settled:], text[settled:]; len(s.open) > harmless {
		s.shown = shownBefore[min(settled, len(shownBefore)):]
	}
	return strings.TrimPrefix(Scrub(text[:settled])+s.shown, shownBefore)
}

// Flush returns what is held back, once no more will come.
func (s *Stream) Flush() string {
	rest := strings.TrimPrefix(Scrub(s.open), s.shown)
	*s = Stream{}
	return rest
}

// settled is the length of the part of text that no key can reach out of.
func (m *Matcher) settled(text string) int {
	end := len(text)
	for _, form := range m.forms {
		end = min(end, len(text)-overlap(text, form[:len(form)-1], 1))
	}
	// A whole key can end as another begins.
	for _, form := range m.forms {
		from := max(end-len(form)+1, 0)
		if at := strings.Index(text[from:], form); at >= 0 && from+at < end {
			end = from + at + len(form)
		}
	}
	return end
}

// Writer is a Stream in front of another writer.
type Writer struct {
	to     io.Writer
	stream Stream
}

// NewWriter returns a writer that must be flushed.
func NewWriter(to io.Writer) *Writer { return &Writer{to: to} }

func (w *Writer) Write(data []byte) (int, error) {
	return len(data), w.pass(w.stream.Next(string(data)))
}

// Flush writes what is held back.
func (w *Writer) Flush() error { return w.pass(w.stream.Flush()) }

func (w *Writer) pass(text string) (err error) {
	if text != "" {
		_, err = io.WriteString(w.to, text)
	}
	return err
}
