package workspace

import (
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// restPerWork keeps polling to a small share of one core, however many folders there are.
const restPerWork = 400

// listing has the size and time of a folder's files. Its folders have neither.
type listing map[string]stamp

type stamp struct{ size, modified int64 }

// polledSet has the folders for which no watch was left.
type polledSet struct {
	mu          sync.Mutex
	listings    map[string]listing
	systemLimit bool
	added       chan struct{}
}

func newPolledSet() polledSet {
	return polledSet{listings: map[string]listing{}, added: make(chan struct{}, 1)}
}

func (p *polledSet) add(abs string, systemLimit bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.listings[abs] == nil {
		p.listings[abs] = listingOf(abs)
	}
	p.systemLimit = p.systemLimit || systemLimit
	signal(p.added)
}

func (p *polledSet) all() (listings map[string]listing, systemLimit bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.listings), p.systemLimit
}

func (p *polledSet) update(abs string, now listing, watched bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.listings[abs] = now; watched {
		delete(p.listings, abs)
	}
}

// listingOf is empty for a folder that is gone.
func listingOf(dir string) listing {
	entries, _ := os.ReadDir(dir)
	found := make(listing, len(entries))
	for _, entry := range entries {
		if IsHidden(entry.Name()) {
			continue
		}
		if entry.IsDir() {
			found[entry.Name()] = stamp{}
		} else if info, err := entry.Info(); err == nil {
			found[entry.Name()] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return found
}

// poll sleeps for as long as every folder has a watch.
func (w *Watcher) poll() {
	var due <-chan time.Time
	for told := false; ; {
		select {
		case <-w.ctx.Done():
			return
		case <-w.polled.added:
			if due == nil {
				due = time.After(w.options.PollInterval)
			}
			continue
		case <-due:
		}
		listings, systemLimit := w.polled.all()
		if due = nil; len(listings) == 0 {
			continue
		}
		if !told {
			told = true
			w.options.OnLimit(systemLimit)
		}
		began := time.Now()
		for abs, old := range listings {
			w.compare(abs, old, systemLimit)
		}
		due = time.After(max(w.options.PollInterval, min(restPerWork*time.Since(began), 20*w.options.PollInterval)))
	}
}

// compare reports what differs in a folder. With retry, it first asks whether other programs have freed a watch.
func (w *Watcher) compare(abs string, old listing, retry bool) {
	watched := retry && w.askSystem(abs) == nil
	now := listingOf(abs)
	for _, side := range [][2]listing{{old, now}, {now, old}} {
		for name, own := range side[0] {
			if other, found := side[1][name]; !found || other != own {
				w.changes.add(filepath.Join(abs, name), false)
				signal(w.wake)
			}
		}
	}
	w.polled.update(abs, now, watched)
}
