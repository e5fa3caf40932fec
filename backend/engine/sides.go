package engine

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"transom/backend/shell"
	"transom/backend/worktree"
)

// sides are the engines of a project's worktrees. The project's engine and all of them share one.
type sides struct {
	main  *Engine
	shelf worktree.Shelf
	// merging has a *sync.Mutex for each session that has been merged into.
	merging sync.Map

	mu sync.Mutex
	// open has them by the worktree's name.
	open   map[string]*Engine
	closed bool
	onJob  func(*shell.Job)
}

// side is what only the engine of a worktree has.
type side struct {
	name string
	// uses end the claims of those who opened the worktree. The lock of sides guards it.
	uses []func()
	// wantsServers is set once a tool has asked for a language server. Until then an edit starts none.
	wantsServers atomic.Bool
}

func newSides(e *Engine) *sides {
	s := &sides{main: e, open: map[string]*Engine{}}
	s.shelf = worktree.Shelf{Home: e.home, Project: e.options.Workspace.Root(), Trusted: func() bool { return e.skills.trust()() }}
	return s
}

// project is the engine of the folder that the user opened: e itself, unless e works in a worktree.
func (e *Engine) project() *Engine { return e.sides.main }

// Root is the real path of the folder in which the engine's sessions work.
func (e *Engine) Root() string { return e.options.Workspace.Root() }

// ProjectRoot is the real path of the folder that the user opened.
func (e *Engine) ProjectRoot() string { return e.project().Root() }

// Of returns the engine in whose folder a session works, or worked before its worktree was removed.
func (e *Engine) Of(id string) *Engine {
	if info, err := e.options.Store.FindSession(id); err == nil {
		return e.At(info.Folder())
	}
	// A session is stored with its first message, and may be given a worktree before that.
	if tree, err := e.sides.shelf.Find(sessionTree(id)); err == nil && tree.Ready {
		return e.At(tree.Dir())
	}
	return e.project()
}

// At returns the engine of the worktree whose folder is dir, or else the project's.
func (e *Engine) At(dir string) *Engine {
	name := e.sides.shelf.NameOf(dir)
	if name == "" {
		return e.project()
	}
	return e.sides.get(name, dir, nil)
}

// get returns a worktree's engine, and hands it use unless that is nil.
func (s *sides) get(name, dir string, use func()) *Engine {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.open[name]
	if e == nil {
		options := s.main.options
		options.Workspace = options.Workspace.CopyAt(dir)
		e = assemble(options, s.main)
		e.side, e.closed = &side{name: name}, s.closed
		e.shell.OnJob(s.onJob)
		s.open[name] = e
	}
	if use != nil {
		e.side.uses = append(e.side.uses, use)
	}
	return e
}

// engines returns the project's engine, and then those of its worktrees.
func (s *sides) engines() []*Engine {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.AppendSeq([]*Engine{s.main}, maps.Values(s.open))
}

func (s *sides) hasJob(id string) bool {
	return slices.ContainsFunc(s.engines(), func(e *Engine) bool { return e.shell.HasJob(id) })
}

// find returns a worktree's engine if it has one.
func (s *sides) find(name string) *Engine {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open[name]
}

// closeWorktree undoes one openWorktree, and keeps the files. After the last, the engine's jobs and servers end.
func (e *Engine) closeWorktree() {
	s := e.sides
	s.mu.Lock()
	if uses := e.side.uses; len(uses) > 1 {
		uses[0]()
		e.side.uses = uses[1:]
		s.mu.Unlock()
		return
	}
	s.mu.Unlock()
	e.shutSide()
}

func (e *Engine) shutSide() {
	s := e.sides
	s.mu.Lock()
	if s.open[e.side.name] == e {
		delete(s.open, e.side.name)
	}
	uses := e.side.uses
	e.side.uses = nil
	s.mu.Unlock()
	e.endRuns()
	e.release()
	for _, done := range uses {
		done()
	}
}

// close ends the runs in all folders together, since one may wait for another, and then closes the worktrees' engines.
func (s *sides) close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	var ending sync.WaitGroup
	for _, e := range s.engines() {
		ending.Go(e.endRuns)
	}
	ending.Wait()
	for _, e := range s.engines()[1:] {
		e.shutSide()
	}
}

// in returns the project's hooks as they run in a worktree.
func (h *hooks) in(e *Engine) *hooks {
	h.mu.Lock()
	defer h.mu.Unlock()
	return &hooks{engine: e, files: slices.Clone(h.files)}
}
