package engine

type hooks struct{ engine *Engine }

func newHooks(e *Engine) *hooks { return &hooks{engine: e} }
