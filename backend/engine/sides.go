package engine

import (
	"maps"
	"slices"
	"sync"

	"transom/backend/workspace"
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
}

// side is what only the engine of a worktree has.
type side struct {
	name string
	// uses end the claims of those who opened the worktree. The lock of sides guards it.
	uses []func()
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

// Of returns the engine in whose folder a session works, or worked before its worktree was removed.
func (e *Engine) Of(id string) *Engine {
	// A child is running a moment before it is stored.
	for _, each := range e.sides.engines() {
		if each.drives(id) {
			return each
		}
	}
	info, err := e.options.Store.FindSession(id)
	if err != nil {
		return e.project()
	}
	return e.At(info.Dir)
}

// At returns the engine of the worktree whose folder is dir, or else the project's.
func (e *Engine) At(dir string) *Engine {
	name := e.sides.shelf.NameOf(dir)
	if name == "" {
		return e.project()
	}
	return e.sides.get(name, dir, nil)
}

func (e *Engine) drives(id string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.runs[id] != nil
}

// get returns a worktree's engine, and hands it use unless that is nil.
func (s *sides) get(name, dir string, use func()) *Engine {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.open[name]
	if e == nil {
		options := s.main.options
		options.Workspace = workspace.At(dir)
		e = assemble(options, s.main)
		e.side, e.closed = &side{name: name}, s.closed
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
