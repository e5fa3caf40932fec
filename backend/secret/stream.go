package secret

import "io"

// Stream is Scrub for a text that comes in pieces. Its zero value is ready, and it is not safe for concurrent use.
type Stream struct{ held string }

// Next returns what can be shown by now. It holds back an end that may be the beginning of a key.
func (s *Stream) Next(piece string) string {
	keys := known.Load()
	if keys == nil {
		return piece
	}
	text := s.held + piece
	safe := len(text)
	for _, form := range keys.forms {
		safe = min(safe, len(text)-overlap(text, form[:len(form)-1], 1))
	}
	// A whole key can end as another begins.
	for _, form := range keys.forms {
		from := max(safe-len(form)+1, 0)
		for _, key := range occurrences(text[from:], form) {
			if from+key.start < safe {
				safe = max(safe, from+key.end)
			}
		}
	}
	s.held = text[safe:]
	return Scrub(text[:safe])
}

// Flush returns what is held back, once no more will come.
func (s *Stream) Flush() string {
	held := s.held
	s.held = ""
	return Scrub(held)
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
