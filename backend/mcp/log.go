package mcp

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"transom/backend/secret"
	"transom/backend/shell"
	"transom/backend/textfile"
)

const (
	maxLogLines  = 500
	maxLineBytes = 2000
	// maxUnfinished is far more than a line keeps, so that no key is cut in two before it is hidden.
	maxUnfinished = 16 * maxLineBytes
)

// journal keeps the last lines of a server's log. As a writer it takes what the server prints.
type journal struct {
	mu         sync.Mutex
	lines      []ServerLogLine
	unfinished string
}

func (j *journal) Write(data []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for piece := range strings.Lines(string(data)) {
		if j.unfinished += textfile.Cut(piece, max(maxUnfinished-len(j.unfinished), 0)); strings.HasSuffix(piece, "\n") {
			j.add(j.unfinished, false)
			j.unfinished = ""
		}
	}
	return len(data), nil
}

// said records a whole line of the server's.
func (j *journal) said(text string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.add(text, false)
}

// note records a line of Transom's.
func (j *journal) note(format string, args ...any) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.add(fmt.Sprintf(format, args...), true)
}

func (j *journal) add(text string, own bool) {
	if text = oneLine(text, maxLineBytes); text != "" {
		j.lines = append(j.lines[max(len(j.lines)+1-maxLogLines, 0):], ServerLogLine{Time: time.Now(), Text: text, Own: own})
	}
}

func (j *journal) all() []ServerLogLine {
	j.mu.Lock()
	defer j.mu.Unlock()
	return append([]ServerLogLine{}, j.lines...)
}

// lastWords returns the line since a time that most likely says why the server ended.
func (j *journal) lastWords(since time.Time) (last string) {
	for _, line := range slices.Backward(j.all()) {
		switch text := strings.TrimSpace(line.Text); {
		case line.Own || line.Time.Before(since):
		case strings.Contains(text, "Error:"): // Node.js prints a trace after it
			return text
		case last == "":
			last = text
		}
	}
	return last
}

// oneLine makes a server's text fit to be shown anywhere, a terminal included.
func oneLine(text string, limit int) string {
	text = secret.Scrub(shell.StripEscapes(strings.ToValidUTF8(text, "\uFFFD")))
	return textfile.Shorten(strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text), " "), limit)
}
