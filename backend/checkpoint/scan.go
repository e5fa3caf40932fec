package checkpoint

import (
	"context"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// maxWorkers is where more threads stop making a scan quicker.
const maxWorkers = 8

// scan brings the baseline up to date with the disk, and collects the differences. It first takes every stat, then reads.
type scan struct {
	*Recorder
	began time.Time
	// heard is false if no call waits for the differences, so that none need be kept.
	heard   bool
	entries atomic.Int64

	mu          sync.Mutex
	next        []place
	reads       []read
	differences []difference
	uncovered   map[string]reason
	// departed has the covered files that left their paths, and strayed all else that did.
	departed map[uint64]bool
	strayed  map[stat]bool
	// dirty has the folders to store, and nil for those to delete. freed has the copies to delete.
	dirty map[string]*folder
	freed []int64
}

// difference is a covered path that changed.
type difference struct {
	path          string
	before, after entry
}

func (r *Recorder) newScan(heard bool) *scan {
	return &scan{
		Recorder: r, began: time.Now(), heard: heard,
		uncovered: map[string]reason{}, departed: map[uint64]bool{}, strayed: map[stat]bool{}, dirty: map[string]*folder{},
	}
}

// run goes level by level, so that a project past the limits keeps its shallow files.
func (s *scan) run(ctx context.Context) error {
	for path, root := range s.baseline.roots {
		root.folder.each(path, func(_ string, f *folder) { s.entries.Add(int64(len(f.entries))) })
	}
	if err := s.pins.load(); err != nil {
		return err
	}
	for level := s.roots(); len(level) > 0; level, s.next = s.next, nil {
		if err := s.inParallel(ctx, len(level), func(i int) { s.walk(&level[i]) }); err != nil {
			return err
		}
	}
	return s.readAll(ctx)
}

// roots are the project and the folders outside it in which a file tool wrote.
func (s *scan) roots() (places []place) {
	paths := s.pins.outsideFolders()
	paths[project] = true
	for path, root := range s.baseline.roots {
		if !paths[path] {
			s.release(path, root)
			delete(s.baseline.roots, path)
		}
	}
	for path := range paths {
		if s.baseline.roots[path] == nil {
			s.baseline.roots[path] = &entry{}
		}
		root, abs := s.baseline.roots[path], absolute(s.options.Root, path)
		if resolved, err := filepath.EvalSymlinks(abs); err == nil && resolved != abs && path != project {
			s.release(path, root)
			continue
		}
		if path == project && root.folder == nil && root.omitted == none {
			s.name(project, lost)
		}
		root.stat, _ = lstat(abs) // opening it fails too
		places = append(places, place{path: path, abs: abs, entry: root, outside: path != project, fenced: path != project || s.isWholeDisk(), blind: root.folder == nil})
	}
	return places
}

// inParallel uses one core for as long as nobody waits.
func (s *scan) inParallel(ctx context.Context, count int, work func(i int)) error {
	var taken atomic.Int64
	worker := func() {
		for i := int(taken.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
			work(i)
		}
	}
	var helpers sync.WaitGroup
	if s.waiting.Load() > 0 {
		for range min(runtime.GOMAXPROCS(0), maxWorkers, count) - 1 {
			helpers.Go(worker)
		}
	}
	worker()
	helpers.Wait()
	return ctx.Err()
}

func (s *scan) locked(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	work()
}

// name notes a change to something that is not covered.
func (s *scan) name(path string, why reason) {
	if s.heard {
		s.locked(func() { s.uncovered[path] = why })
	}
}

func (s *scan) differ(path string, before, after entry) {
	if s.heard && before.state() != after.state() {
		s.locked(func() { s.differences = append(s.differences, difference{path, before, after}) })
	}
	// Also if the same content took its place, as when sed -i.bak finds no match.
	if s.heard && before.stat.inode != after.stat.inode {
		s.locked(func() { s.departed[before.stat.inode] = true })
	}
}

// remove reports an entry that is gone, with all that was in it.
func (s *scan) remove(path string, e *entry, quiet bool) {
	gone := func(path string, e *entry) {
		switch {
		case e.covered():
			s.differ(path, *e, entry{})
		case e.stat.form != noForm && !quiet:
			s.name(path, e.omitted)
			s.locked(func() { s.strayed[e.stat.identity()] = true })
		}
	}
	gone(path, e)
	e.folder.each(path, func(path string, f *folder) {
		for i := range f.entries {
			gone(join(path, f.entries[i].name), &f.entries[i])
		}
	})
	s.release(path, e)
	*e = entry{name: e.name}
}

// release frees what the baseline holds for an entry.
func (s *scan) release(path string, e *entry) {
	if e.copy == 0 && e.folder == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.freed = append(s.freed, e.copy)
	e.folder.each(path, func(path string, f *folder) {
		s.dirty[path] = nil
		s.entries.Add(-int64(len(f.entries)))
		for i := range f.entries {
			s.freed = append(s.freed, f.entries[i].copy)
		}
	})
	e.copy, e.folder = 0, nil
}

// identity is the part of a stat that a move keeps.
func (s stat) identity() stat {
	return stat{inode: s.inode, size: s.size, modified: s.modified, form: s.form}
}
