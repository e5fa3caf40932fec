package workspace

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// maxBatch is how many changes make a flood, in which only folders are reported.
const maxBatch = 256

// changeSet gathers what a Watcher has yet to report. Its keys are absolute paths.
type changeSet struct {
	mu      sync.Mutex
	names   map[string][]string // the names under which each folder was added
	lost    map[string]bool     // folders whose watch has ended
	pending map[string]bool
	flooded bool
}

func newChangeSet() changeSet {
	return changeSet{names: map[string][]string{}, lost: map[string]bool{}, pending: map[string]bool{}}
}

func (c *changeSet) watch(abs, name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Contains(c.names[abs], name) {
		c.names[abs] = append(c.names[abs], name)
	}
}

func (c *changeSet) add(abs string, gone bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if gone {
		prefix := abs + separator
		for folder := range c.names {
			if folder == abs || strings.HasPrefix(folder, prefix) {
				c.lost[folder], c.pending[folder] = true, true
			}
		}
	}
	if !c.flooded && len(c.pending) >= maxBatch {
		single := c.pending
		c.pending, c.flooded = map[string]bool{}, true
		for changed := range single {
			c.mark(changed)
		}
	}
	c.mark(abs)
}

func (c *changeSet) mark(abs string) {
	if !c.flooded || c.names[abs] != nil {
		c.pending[abs] = true
	}
	if parent := filepath.Dir(abs); c.flooded && c.names[parent] != nil {
		c.pending[parent] = true
	}
}

// overflow assumes the worst, since the system dropped events.
func (c *changeSet) overflow() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for folder := range c.names {
		c.lost[folder], c.pending[folder] = true, true
	}
}

func (c *changeSet) takeLost() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	lost := slices.Collect(maps.Keys(c.lost))
	clear(c.lost)
	return lost
}

// settle notes what became of a lost folder. One that is back may have filled while unwatched.
func (c *changeSet) settle(abs string, back bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if back {
		c.pending[abs] = true
	} else {
		c.lost[abs] = true
	}
}

func (c *changeSet) take() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var paths []string
	for abs := range c.pending {
		paths = append(paths, c.names[abs]...)
		for _, parent := range c.names[filepath.Dir(abs)] {
			paths = append(paths, path.Join(parent, filepath.Base(abs)))
		}
	}
	clear(c.pending)
	c.flooded = false
	slices.Sort(paths)
	return slices.Compact(paths)
}
