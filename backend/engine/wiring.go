package engine

import (
	"cmp"
	"context"
	"errors"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
)

// runAgent wires an agent to the project and the settings. They are read anew at each use.
func (e *Engine) runAgent(active *run) error {
	ctx, log := active.ctx, active.log
	world := e.newWorld(ctx, log.ID())
	defer world.close()
	hooks := e.hooks.forRun(log)
	defer hooks.close()
	worker := agent.Agent{
		Stage: e.stage(world),
		Log:   log, Store: e.options.Store, Backoff: e.options.Backoff, Gate: e.gate, SpillDir: e.spillDir,
		Checkpoints: e.checkpoints, Checker: checker{e.languages, log.ID()}, Asking: active.question.Store,
		Live: e.options.Listener.Delta, Unattended: e.options.Unattended, Hooks: hooks,
	}
	var err error
	if log.State().CompactOnly {
		err = worker.Compact(ctx)
	} else {
		err = worker.Run(ctx)
	}
	// A rewind may well come next, and must know what the jobs have written.
	err = cmp.Or(err, agent.CatchUp(context.WithoutCancel(ctx), e.checkpoints, log))
	if problem, ok := errors.AsType[*event.Problem](err); ok && problem.Code == event.ProblemAuth && world.current != nil {
		problem.Remedy = cmp.Or(world.current.values.KeyWithheld(), problem.Remedy)
	} else if ok && problem.Code == event.ProblemOverflow && world.current != nil {
		err = cmp.Or(world.current.limits.check(ctx), err)
	}
	return err
}

func (e *Engine) settings(id string) (*config.Values, error) {
	values, err := e.options.Config.Resolve(config.Scope{Dir: e.options.Workspace.Root(), Session: id})
	if err != nil {
		return nil, err
	}
	if err := values.CheckProjectFile(); err != nil {
		return nil, err
	}
	return values, nil
}
