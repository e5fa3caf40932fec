package checkpoint

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
)

// dropExplained leaves out what all calls know to be someone else's write, so that the user's saves are not kept for good.
func (s *scan) dropExplained(listening []*journal) {
	if len(s.differences) == 0 {
		return
	}
	accounts := make([]account, len(listening))
	for i, j := range listening {
		records, _ := j.records() // then it explains nothing
		accounts[i] = addUp(records)
	}
	s.differences = slices.DeleteFunc(s.differences, func(d difference) bool {
		return !slices.ContainsFunc(accounts, func(a account) bool {
			return a.changes[d.path] != nil || !explains(a.others[d.path], Change{Before: d.before.state(), After: d.after.state()})
		})
	})
}

// publish puts the contents of the differences in the main store, and returns them as a journal's record.
func (s *scan) publish(ctx context.Context) (record, error) {
	var (
		found  record
		batch  [][]byte
		size   int
		stored = map[[sha256.Size]byte]bool{}
		// A file with content that a covered one had is no loss if a rewind deletes it.
		replaced = map[[sha256.Size]byte]bool{}
	)
	for _, d := range s.differences {
		replaced[d.before.hash] = d.before.copy != 0
	}
	for _, d := range s.differences {
		for _, e := range []*entry{&d.before, &d.after} {
			if e.copy == 0 || stored[e.hash] {
				continue
			}
			content, err := s.baseline.copyOf(e)
			if err != nil {
				return found, err
			}
			batch, size, stored[e.hash] = append(batch, content), size+len(content), true
		}
		if len(batch) >= batchFiles || size >= batchBytes {
			if err := errors.Join(s.options.Store.PutBlobs(batch), ctx.Err()); err != nil {
				return found, err
			}
			batch, size = nil, 0
		}
		change := sighting{Path: []byte(d.path), Before: d.before.state(), After: d.after.state()}
		if now := d.after.stat; now.form != noForm && (now.inode != d.before.stat.inode || d.before.stat.form == noForm) && !replaced[d.after.hash] {
			change.Born = s.born(d.path, now)
		}
		found.Changes = append(found.Changes, change)
	}
	for path, why := range s.uncovered {
		found.Uncovered = append(found.Uncovered, sighting{Path: []byte(path), Reason: why})
	}
	return found, s.options.Store.PutBlobs(batch)
}

// born dates something that is new at its path, unless it came from a covered one.
func (s *scan) born(path string, now stat) int64 {
	switch {
	case s.strayed[now.identity()]:
		return longAgo
	case now.inode != 0 && s.departed[now.inode]:
		return 0
	}
	return birth(absolute(s.options.Root, path))
}
