// Package pathindex keeps the names of a project's files in memory. It watches nothing and
// does no work unasked: a query makes it compare the times of the folders with those it knows.
package pathindex

import (
	"context"
	"sync"
	"time"
)

const (
	// smallProject is the most folders that are checked before every answer. More are checked behind it.
	smallProject = 500
	// patience bounds the wait for a scan, after which a query is answered from what is known.
	patience = 250 * time.Millisecond
	// restAfterScan keeps a large project from being scanned for each key.
	restAfterScan = 2 * time.Second
)

// Limits bound the memory and the time that a folder such as a home takes.
type Limits struct{ Entries, Folders int }

// DefaultLimits come to some 30 MB.
var DefaultLimits = Limits{Entries: 400_000, Folders: 60_000}

// Index is safe for concurrent use.
type Index struct {
	root     string
	limits   Limits
	onChange func()
	ctx      context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup

	mu      sync.Mutex
	now     snapshot
	built   bool
	scanned time.Time
	// scanning is closed when the running scan ends; queued, when the one after it does.
	scanning, queued chan struct{}
}

// New returns an empty index. onChange is called after a scan that makes earlier answers out of date.
func New(root string, limits Limits, onChange func()) *Index {
	ctx, cancel := context.WithCancel(context.Background())
	return &Index{root: root, limits: limits, onChange: onChange, ctx: ctx, cancel: cancel}
}

// Refresh has the project scanned, and returns a channel that is closed when all changes made before the call are in.
func (x *Index) Refresh() <-chan struct{} {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.scanning != nil {
		if x.queued == nil {
			x.queued = make(chan struct{})
		}
		return x.queued
	}
	if x.ctx.Err() != nil {
		return x.ctx.Done()
	}
	x.scanning = make(chan struct{})
	x.running.Go(x.run)
	return x.scanning
}

// Invalidate says that files have changed, so that the next query does not let the index rest.
func (x *Index) Invalidate() {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.scanned = time.Time{}
}

// Close stops a scan and waits for it.
func (x *Index) Close() {
	x.mu.Lock()
	x.cancel()
	x.mu.Unlock()
	x.running.Wait()
}

func (x *Index) run() {
	for more := true; more; {
		old, _ := x.known()
		next, changed := scan(x.ctx, x.root, x.limits, old, x.showPart)
		x.mu.Lock()
		x.now, x.built, x.scanned = next, true, time.Now()
		close(x.scanning)
		x.scanning, x.queued = x.queued, nil
		more = x.scanning != nil
		x.mu.Unlock()
		if changed && x.ctx.Err() == nil {
			x.onChange()
		}
	}
}

func (x *Index) showPart(part snapshot) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if !x.built {
		x.now = part
	}
}

func (x *Index) known() (now snapshot, built bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.now, x.built
}

// current is as fresh as it can be without making the user wait.
func (x *Index) current() (now snapshot, built bool) {
	x.mu.Lock()
	small, due := len(x.now.folders) <= smallProject, x.scanning == nil && time.Since(x.scanned) > restAfterScan
	x.mu.Unlock()
	if small {
		select {
		case <-x.Refresh():
		case <-time.After(patience):
		}
	} else if due {
		x.Refresh()
	}
	return x.known()
}
