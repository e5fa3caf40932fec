package checkpoint

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"slices"

	"transom/backend/workspace"
)

const (
	// A batch is read at once, and is the most that memory or a transaction of the main store holds.
	batchFiles = 512
	batchBytes = 8 << 20
	// commitBytes is how often a first checkpoint saves its progress.
	commitBytes = 32 << 20
)

var errUnfit = errors.New("not a regular file within the size limit")

// read is a file or link whose content may have changed.
type read struct {
	place *place
	path  string
	entry *entry
	old   entry
	// known says that old is how the path stood at the last scan.
	known bool
}

// reading is what a read found. packed is nil if the baseline has that content.
type reading struct {
	hash   [sha256.Size]byte
	packed []byte
	err    error
	done   bool
}

// readContent returns a file's bytes or a link's target.
func readContent(abs string, found stat, most int64) ([]byte, error) {
	if found.form == linkForm {
		target, err := os.Readlink(abs)
		return []byte(target), err
	}
	file, err := os.OpenFile(abs, readFlags, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() > most {
		return nil, cmp.Or(err, errUnfit)
	}
	content := bytes.NewBuffer(make([]byte, 0, found.size+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, most+1)); err != nil || int64(content.Len()) > most {
		return nil, cmp.Or(err, errUnfit)
	}
	return content.Bytes(), nil
}

// readAll copies what the walk found changed. If it is stopped while no call waits for it, it keeps its progress.
func (s *scan) readAll(ctx context.Context) error {
	var unsaved int64
	for rest := s.affordable(); len(rest) > 0; {
		count, size := 0, int64(0)
		for ; count < min(len(rest), batchFiles) && size < batchBytes; count++ {
			size += rest[count].entry.stat.size
		}
		found := make([]reading, count)
		stopped := s.inParallel(ctx, count, func(i int) { found[i] = s.fetch(&rest[i]) })
		for i := range count {
			if err := s.absorb(&rest[i], found[i]); err != nil {
				return err
			}
		}
		if unsaved += size; !s.heard && (stopped != nil || unsaved > commitBytes) {
			if err := s.commit(); err != nil {
				return err
			}
			unsaved = 0
		}
		if stopped != nil {
			return stopped
		}
		rest = rest[count:]
	}
	return nil
}

// affordable returns the reads that fit the limit for a project. Covered files stay so; of the others, small ones come first.
func (s *scan) affordable() []read {
	room, needed := s.limits.totalBytes, int64(0)
	for i := range s.reads {
		if r := &s.reads[i]; r.old.covered() {
			room -= r.entry.stat.size
		} else {
			needed += r.entry.stat.size
		}
	}
	if needed == 0 {
		return s.reads
	}
	s.baseline.roots[project].folder.each(project, func(_ string, f *folder) {
		for i := range f.entries {
			if e := &f.entries[i]; e.covered() && e.stat.form != folderForm {
				room -= e.stat.size
			}
		}
	})
	if needed <= room {
		return s.reads
	}
	slices.SortFunc(s.reads, func(a, b read) int {
		return cmp.Or(cmp.Compare(a.entry.stat.size, b.entry.stat.size), cmp.Compare(a.path, b.path))
	})
	return slices.DeleteFunc(s.reads, func(r read) bool {
		if r.old.covered() || s.pins.has(r.path) {
			return false
		}
		if room -= r.entry.stat.size; room >= 0 {
			return false
		}
		if s.omit(r.place, r.entry, overLimit, r.known); *r.entry != r.old {
			s.touch(r.place)
		}
		return true
	})
}

func (s *scan) fetch(r *read) reading {
	now := r.entry.stat
	content, err := readContent(absolute(s.options.Root, r.path), now, s.limits.heldFileBytes)
	if errors.Is(err, os.ErrPermission) && r.old.covered() && now.identity() == r.old.stat.identity() {
		return reading{hash: r.old.hash, done: true} // only its mode has changed
	}
	found := reading{hash: sha256.Sum256(content), err: err, done: true}
	if err == nil && (r.old.copy == 0 || found.hash != r.old.hash) {
		found.packed = pack(content)
	}
	return found
}

func (s *scan) absorb(r *read, found reading) (err error) {
	e := r.entry
	switch {
	case !found.done:
		return nil
	case workspace.IsMissing(found.err):
		*e = r.old
		s.remove(r.path, e, r.place.outside)
	case found.err != nil:
		s.omit(r.place, e, unreadable, r.known)
	default:
		if found.packed != nil {
			s.release(r.path, e)
			e.copy, err = s.baseline.putCopy(found.packed)
		}
		e.hash, e.omitted, e.settled = found.hash, none, e.stat.settledBy(s.began)
		if r.known {
			s.differ(r.path, r.old, *e)
		}
	}
	if found.err == nil || *e != r.old {
		s.touch(r.place)
	}
	return err
}

func (s *scan) commit() error {
	err := s.baseline.commit(s.dirty, s.freed)
	clear(s.dirty)
	s.freed = nil
	return err
}
