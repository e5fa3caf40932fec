package lsp

import (
	"errors"
	"io"
	"strings"
	"sync"

	"transom/backend/secret"
	"transom/backend/shell"
	"transom/backend/textfile"
)

const (
	maxUnsentBytes    = 64 << 20
	maxComplaintBytes = 4 << 10
)

// pipes is a server's input and output. A write never waits, so a server that stops reading holds nobody up.
type pipes struct {
	process *shell.Piped

	mu     sync.Mutex
	more   sync.Cond
	unsent []byte
	closed bool
}

func newPipes(process *shell.Piped) *pipes {
	p := &pipes{process: process}
	p.more.L = &p.mu
	return p
}

func (p *pipes) Read(data []byte) (int, error) { return p.process.Output.Read(data) }

func (p *pipes) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return 0, io.ErrClosedPipe
	}
	if len(p.unsent) > maxUnsentBytes {
		return 0, errors.Join(errors.New("it has stopped reading"), p.process.Output.Close())
	}
	p.unsent = append(p.unsent, data...)
	p.more.Signal()
	return len(data), nil
}

func (p *pipes) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.more.Signal()
	return p.process.Output.Close()
}

// deliver passes on what is written, until the pipes are closed.
func (p *pipes) deliver() {
	defer p.process.Input.Close()
	for {
		p.mu.Lock()
		for len(p.unsent) == 0 && !p.closed {
			p.more.Wait()
		}
		data := p.unsent
		p.unsent = nil
		p.mu.Unlock()
		if _, err := p.process.Input.Write(data); err != nil || len(data) == 0 {
			return
		}
	}
}

// complaints keeps the end of a server's standard error. It is read once the server has ended.
type complaints struct{ text []byte }

func (c *complaints) Write(data []byte) (int, error) {
	c.text = append(c.text, data...)
	c.text = c.text[max(len(c.text)-maxComplaintBytes, 0):]
	return len(data), nil
}

// gist is the line that most likely says why the server ended.
func (c *complaints) gist() (gist string) {
	for line := range strings.Lines(secret.Scrub(shell.StripEscapes(strings.ToValidUTF8(string(c.text), "")))) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		gist = textfile.Cut(strings.TrimSpace(line), 300)
		if lower := strings.ToLower(line); strings.Contains(lower, "error:") || strings.HasPrefix(lower, "panic") {
			break
		}
	}
	return gist
}
