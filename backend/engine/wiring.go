package engine

import (
	"cmp"
	"context"
	"errors"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
)

// runAgent lets the session's own model work until it is done.
func (e *Engine) runAgent(active *run) error {
	return e.withAgent(active, func(worker *agent.Agent) error {
		if active.log.State().CompactOnly {
			return worker.Compact(active.ctx)
		}
		worker.Overseers = []agent.Overseer{e.languageGuard(active)}
		if active.log.State().Role == nil {
			worker.Overseers = append(worker.Overseers, e.evaluator(active))
		}
		return worker.Run(active.ctx)
	})
}

// withAgent wires an agent to the project and the settings. They are read anew at each use.
func (e *Engine) withAgent(active *run, work func(*agent.Agent) error) error {
	ctx, log := active.ctx, active.log
	world := e.newWorld(ctx, log.ID())
	world.checking = active.checking
	active.keepRules(world)
	defer world.close()
	hooks := e.hooks.forRun(log)
	defer hooks.close()
	worker := agent.Agent{
		Stage: e.stage(world),
		Log:   log, Store: e.options.Store, Backoff: e.options.Backoff, Gate: e.gate, SpillDir: e.spillDir,
		Checkpoints: e.checkpoints, Checker: checker{e.languages, log.ID()}, Asking: active.asking,
		Live: e.options.Listener.Delta, Unattended: e.options.Unattended, Hooks: hooks, Meter: active.meter,
	}
	err := work(&worker)
	// A rewind may well come next, and must know what the jobs have written.
	err = cmp.Or(err, agent.CatchUp(context.WithoutCancel(ctx), e.checkpoints, log))
	if problem, ok := errors.AsType[*event.Problem](err); ok && problem.Code == event.ProblemAuth && world.current != nil {
		problem.Remedy = cmp.Or(world.current.values.KeyWithheld(), problem.Remedy)
	} else if ok && problem.Code == event.ProblemOverflow && world.current != nil {
		err = cmp.Or(world.current.limits.check(ctx), err)
	}
	return err
}

// scope says whose settings hold in a session. A sub-agent has none of its own.
func (e *Engine) scope(id string) config.Scope {
	return config.Scope{Dir: e.project().options.Workspace.Root(), Session: e.RootSession(id)}
}

func (e *Engine) settings(id string) (*config.Values, error) {
	values, err := e.options.Config.Resolve(e.scope(id))
	if err != nil {
		return nil, err
	}
	if err := values.CheckProjectFile(); err != nil {
		return nil, err
	}
	return values, nil
}
