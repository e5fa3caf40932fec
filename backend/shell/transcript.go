package shell

import (
	"cmp"
	"strings"
	"sync"

	"transom/backend/secret"
	"transom/backend/tool"
)

const (
	plainLimit = 16 << 10
	// pendingLimit is how much of a line is held back, in case a carriage return redraws it.
	pendingLimit = 64 << 10
)

// transcript turns a stream into plain text for the model. Text over its limit goes to a file as it arrives.
type transcript struct {
	limit    int
	spillDir string

	mu      sync.Mutex
	pending string // the unfinished line, as printed
	held    []byte // all the text, until there is a spill
	ends    *buffer
	spill   *tool.Spill
}

func newTranscript(limits tool.Limits) *transcript {
	limit := min(cmp.Or(limits.ResultBytes, plainLimit), plainLimit)
	return &transcript{limit: limit, spillDir: limits.SpillDir, ends: newBuffer(limit)}
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pending += string(data)
	t.flush(strings.LastIndexByte(t.pending, '\n') + 1)
	if len(t.pending) > pendingLimit {
		if redraw := strings.LastIndexByte(t.pending, '\r'); redraw > 0 {
			t.pending = collapseProgress(t.pending[:redraw]) + t.pending[redraw:]
		}
		if len(t.pending) > pendingLimit/2 {
			t.flush(len(wholeCharacters(t.pending)))
		}
	}
	return len(data), nil
}

// flush cleans and keeps the first n bytes of what is pending.
func (t *transcript) flush(n int) {
	text := secret.Scrub(plainText(collapseProgress(strings.ToValidUTF8(t.pending[:n], "\uFFFD"))))
	t.pending = t.pending[n:]
	_, _ = t.ends.Write([]byte(text))
	if t.spill == nil {
		if t.held = append(t.held, text...); len(t.held) <= t.limit {
			return
		}
		t.spill, text, t.held = tool.NewSpill(t.spillDir), string(t.held), nil
	}
	t.spill.Add(text)
}

// take returns the text since the last time, or its preview. Until the stream has ended, half a character stays.
func (t *transcript) take(ended bool) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if ended {
		t.flush(len(t.pending))
	} else {
		t.flush(len(wholeCharacters(t.pending)))
	}
	text, spill := t.ends.take(true), t.spill
	t.held, t.spill = nil, nil
	if spill == nil {
		return text.tail
	}
	return spill.Preview(cmp.Or(text.head, text.tail), text.tail, t.limit)
}

// discard removes the file of output that nobody will read.
func (t *transcript) discard() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.spill != nil {
		t.spill.Discard()
		t.spill = nil
	}
}
