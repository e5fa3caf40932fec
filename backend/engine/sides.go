package engine

// sides are the engines of a project's worktrees.
type sides struct{ main *Engine }

func newSides(e *Engine) *sides { return &sides{main: e} }

// project is the engine of the folder that the user opened: e itself, unless e works in a worktree.
func (e *Engine) project() *Engine { return e.sides.main }

// Of returns the engine in whose folder a session works.
func (e *Engine) Of(id string) *Engine { return e }
