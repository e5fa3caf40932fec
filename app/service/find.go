package service

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"transom/backend/fuzzy"
	"transom/backend/pathindex"
	"transom/backend/replace"
)

// indexDelay keeps the first scan of a project out of the way of the window's start.
const indexDelay = 1500 * time.Millisecond

// Find looks for files by name and for text in them.
type Find struct{ app *App }

// FoundPath is a file or folder that fits a query. Matched has the UTF-16 offsets of the query's letters in Path.
type FoundPath struct {
	Path    string `json:"path"`
	Folder  bool   `json:"folder"`
	Matched []int  `json:"matched"`
}

// FoundFiles is quick open's list. Building and Truncated say that not all files are known, yet or at all.
type FoundFiles struct {
	Recent    []FoundPath `json:"recent"`
	Others    []FoundPath `json:"others"`
	Building  bool        `json:"building"`
	Truncated bool        `json:"truncated"`
}

// Paths returns the project's files that fit a fuzzy query best, and its folders too if asked.
func (s *Find) Paths(query string, limit int, folders bool) ([]FoundPath, error) {
	return withProject(s.app, func(p *openProject) ([]FoundPath, error) {
		matcher, found := fuzzy.New(query), []FoundPath{}
		for _, match := range p.finder.index.Find(matcher, limit, folders).Matches {
			found = append(found, FoundPath{match.Path, match.Folder, matcher.Matched(match.Path)})
		}
		return found, nil
	})
}

// Files is Paths with the recent files that fit set apart. A query that is a file's path finds it even if it is ignored.
func (s *Find) Files(query string, limit int, recent []string) (FoundFiles, error) {
	return withProject(s.app, func(p *openProject) (FoundFiles, error) {
		matcher := fuzzy.New(query)
		answer := p.finder.index.Find(matcher, limit, false)
		found := FoundFiles{Recent: []FoundPath{}, Others: []FoundPath{}, Building: answer.Building, Truncated: answer.Truncated}
		listed := map[string]bool{}
		add := func(list *[]FoundPath, path string) {
			if !listed[path] {
				listed[path], *list = true, append(*list, FoundPath{Path: path, Matched: matcher.Matched(path)})
			}
		}
		named, exists := p.fileAt(strings.TrimSpace(query))
		for _, path := range recentThatFit(matcher, recent) {
			if _, still := p.fileAt(path); still {
				add(&found.Recent, path)
			}
		}
		if exists {
			add(&found.Others, named)
		}
		for _, match := range answer.Matches {
			add(&found.Others, match.Path)
		}
		return found, nil
	})
}

// recentThatFit asks more than the index does, since these are listed above better matches.
func recentThatFit(matcher *fuzzy.Matcher, recent []string) []string {
	if matcher.Empty() {
		return recent
	}
	fitting := slices.DeleteFunc(slices.Clone(recent), func(path string) bool { return !matcher.FitsWell(path) })
	slices.SortStableFunc(fitting, func(a, b string) int { return int(matcher.ScorePath(b) - matcher.ScorePath(a)) })
	return fitting
}

func (p *openProject) fileAt(path string) (name string, exists bool) {
	file, err := p.workspace.Resolve(path)
	if err != nil {
		return "", false
	}
	info, err := os.Stat(file.Abs)
	return file.Name, err == nil && info.Mode().IsRegular()
}

// finder is what Find keeps for the open project.
type finder struct {
	index    *pathindex.Index
	warmUp   *time.Timer
	replacer *replace.Replacer

	stopDeclarations atomic.Pointer[context.CancelFunc]

	mu         sync.Mutex
	stopSearch context.CancelFunc
	searching  sync.WaitGroup
	closed     bool
}

func newFinder(p *openProject) *finder {
	index := pathindex.New(p.workspace.Root(), pathindex.DefaultLimits, func() {
		p.app.push(Push{Kind: PushSearch, Search: &SearchPush{Reindexed: true}})
	})
	return &finder{
		index: index, warmUp: time.AfterFunc(indexDelay, func() { index.Refresh() }),
		replacer: &replace.Replacer{Workspace: p.workspace, Announce: p.engine.ByUser}, stopSearch: func() {},
	}
}

func (f *finder) close() {
	f.warmUp.Stop()
	f.index.Close()
	f.mu.Lock()
	f.closed = true
	f.stopSearch()
	f.mu.Unlock()
	f.searching.Wait()
}
