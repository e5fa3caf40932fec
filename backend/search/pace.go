package search

import (
	"context"
	"time"
)

const (
	// A full batch in each interval leaves the page idle for most of the time.
	fullBatch     = 1000
	batchInterval = 100 * time.Millisecond
	// After a screenful, more hits wait for typingPause, since the next key would make them useless.
	screenful   = 100
	typingPause = 300 * time.Millisecond
)

// Pacer passes a search's first hits on at once, and the others in batches that leave their reader time to answer keys.
type Pacer struct {
	Send func([]FileHits)

	waiting    []FileHits
	held, sent int // in hits
	due        time.Time
}

// Add blocks while a full batch is not yet due, and so holds the search back too.
func (p *Pacer) Add(ctx context.Context, files []FileHits) {
	p.waiting = append(p.waiting, files...)
	for _, file := range files {
		p.held += len(file.Hits)
	}
	if p.held >= fullBatch {
		select {
		case <-ctx.Done():
		case <-time.After(time.Until(p.due)):
		}
	}
	if p.held == 0 || ctx.Err() != nil || time.Now().Before(p.due) {
		return
	}
	p.Send(p.waiting)
	rest := batchInterval
	if p.sent < screenful && p.sent+p.held >= screenful {
		rest = typingPause
	}
	p.waiting, p.held, p.sent, p.due = nil, 0, p.sent+p.held, time.Now().Add(rest)
}

// Unsent returns the hits that are still waiting.
func (p *Pacer) Unsent() []FileHits { return p.waiting }
