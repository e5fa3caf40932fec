package pathindex

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"transom/backend/fuzzy"
)

// MaxResults bounds an answer.
const MaxResults = 500

// Match is a file or a folder that fits.
type Match struct {
	Path   string
	Folder bool
}

// Answer has the best matches first.
type Answer struct {
	Matches []Match
	// Building says that the first scan has not ended, and Truncated that it met a limit.
	Building, Truncated bool
}

type candidate struct {
	rank   int64
	folder *folder
	entry  *entry
}

// Find returns the files that fit best, and folders too if asked. An empty query gets the shallowest.
func (x *Index) Find(query *fuzzy.Matcher, limit int, folders bool) Answer {
	now, built := x.current()
	answer := Answer{Building: !built, Truncated: now.truncated}
	for _, c := range now.best(query, min(limit, MaxResults), folders) {
		answer.Matches = append(answer.Matches, Match{c.folder.path + c.entry.name, c.entry.folder})
	}
	return answer
}

func (s snapshot) best(query *fuzzy.Matcher, limit int, folders bool) []candidate {
	if limit <= 0 {
		return nil
	}
	if query.Empty() || len(s.folders) <= smallProject {
		return bestIn(s.folders, query, limit, folders)
	}
	parts := make([][]candidate, min(runtime.GOMAXPROCS(0), 8))
	var running sync.WaitGroup
	for i := range parts {
		share := s.folders[i*len(s.folders)/len(parts) : (i+1)*len(s.folders)/len(parts)]
		running.Go(func() { parts[i] = bestIn(share, query.Clone(), limit, folders) })
	}
	running.Wait()
	return top(slices.Concat(parts...), limit)
}

func top(candidates []candidate, limit int) []candidate {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.rank, a.rank) })
	return candidates[:min(len(candidates), limit)]
}

func bestIn(share []*folder, query *fuzzy.Matcher, limit int, folders bool) []candidate {
	kept := make([]candidate, 0, 2*limit)
	var floor int64
	for _, f := range share {
		query.Enter(f.path, f.letters)
		for i := range f.entries {
			e := &f.entries[i]
			if e.folder && !folders {
				continue
			}
			score := query.Score(e.name, e.letters, int32(floor>>32))
			// Of equal matches, the shorter name wins, and then the shorter path.
			rank := int64(score)<<32 | int64(^uint16(len(e.name)))<<16 | int64(^uint16(len(f.path)))
			if score == 0 || rank <= floor {
				continue
			}
			if kept = append(kept, candidate{rank, f, e}); query.Empty() && len(kept) == limit {
				return kept
			}
			if len(kept) == cap(kept) {
				kept = top(kept, limit)
				floor = kept[limit-1].rank
			}
		}
	}
	if query.Empty() {
		return kept
	}
	return top(kept, limit)
}
