package search

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"transom/backend/ignore"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	// MaxHits and maxHitBytes bound what one search keeps.
	MaxHits     = 20_000
	maxHitBytes = 32 << 20
	// filesPerJob is enough to make the handing over of a job cheap.
	filesPerJob = 16
)

// Coverage says what a search left out.
type Coverage struct {
	Capped     bool `json:"capped"`
	TooLarge   int  `json:"tooLarge"`
	Unreadable int  `json:"unreadable"`
}

// job is a few files of one folder, and what came of them once done is closed.
type job struct {
	names []string
	done  chan struct{}
	found []FileHits
	Coverage
}

// Sweep searches the project, and the texts in unsaved in place of their files. It calls emit on the caller's goroutine,
// often and also with no files, in the order of the walk: unsaved texts, then each folder's files before its folders.
func (s *TextSearch) Sweep(ctx context.Context, root string, unsaved map[string]string, emit func([]FileHits)) (total Coverage) {
	const lookAhead = 32
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ordered, jobs := make(chan *job, lookAhead), make(chan *job, lookAhead)
	var running sync.WaitGroup
	defer running.Wait()
	for range min(runtime.GOMAXPROCS(0), 8) {
		running.Go(func() {
			for j := range jobs {
				s.work(ctx, root, unsaved, j)
			}
		})
	}
	running.Go(func() {
		defer close(ordered)
		defer close(jobs)
		s.plan(ctx, root, unsaved, func(j *job) {
			j.done = make(chan struct{})
			ordered <- j
			jobs <- j
		})
	})
	room := budget{hits: MaxHits, bytes: maxHitBytes}
	for j := range ordered {
		if <-j.done; ctx.Err() != nil {
			continue
		}
		total.TooLarge, total.Unreadable = total.TooLarge+j.TooLarge, total.Unreadable+j.Unreadable
		if j.found, total.Capped = room.take(j.found); total.Capped {
			stop()
		}
		emit(j.found)
	}
	return total
}

func (s *TextSearch) plan(ctx context.Context, root string, unsaved map[string]string, submit func(*job)) {
	submit(&job{names: slices.DeleteFunc(slices.Sorted(maps.Keys(unsaved)), s.filtersOut)})
	var walk func(folder string, rules *ignore.Rules, included bool)
	walk = func(folder string, rules *ignore.Rules, included bool) {
		dir := filepath.Join(root, folder)
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			submit(&job{Coverage: Coverage{Unreadable: 1}})
		}
		if folder != "" && !s.query.Ignored && ignore.HasRules(entries) {
			rules = rules.Enter(dir)
		}
		var files, folders []string
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			switch _, onScreen := unsaved[name]; {
			case onScreen || s.skips(name, filepath.Join(dir, entry.Name()), entry, rules):
			case entry.IsDir() && (included || s.include.reach(name)):
				folders = append(folders, name)
			case entry.Type().IsRegular() && (included || s.include.match(name)):
				files = append(files, name)
			}
		}
		for names := range slices.Chunk(files, filesPerJob) {
			submit(&job{names: names})
		}
		for _, name := range folders {
			if ctx.Err() == nil {
				walk(name, rules, included || s.include.match(name))
			}
		}
	}
	rules, _ := ignore.For(root, root)
	walk("", rules, s.include == nil)
}

func (s *TextSearch) filtersOut(name string) bool {
	return s.exclude.cover(name) || s.include != nil && !s.include.cover(name)
}

func (s *TextSearch) skips(name, abs string, entry fs.DirEntry, rules *ignore.Rules) bool {
	return workspace.IsHidden(entry.Name()) || s.exclude.match(name) ||
		!s.query.Ignored && (entry.Name() == ignore.Dependencies || rules.Ignores(abs, entry.IsDir()))
}

func (s *TextSearch) work(ctx context.Context, root string, unsaved map[string]string, j *job) {
	defer close(j.done)
	room := MaxHits + 1
	for _, name := range j.names {
		if ctx.Err() != nil || room == 0 {
			return
		}
		text, onScreen := unsaved[name]
		var err error
		if !onScreen {
			text, err = readListed(filepath.Join(root, name))
		}
		switch {
		case errors.Is(err, textfile.ErrBinary), errors.Is(err, fs.ErrNotExist):
		case errors.Is(err, workspace.ErrTooLarge):
			j.TooLarge++
		case err != nil:
			j.Unreadable++
		default:
			if found := s.In(name, text, room); len(found.Hits) > 0 {
				j.found, room = append(j.found, found), room-len(found.Hits)
			}
		}
	}
}
