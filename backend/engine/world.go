package engine

import (
	"cmp"
	"context"
	"sync"
	"time"

	"transom/backend/agent"
	"transom/backend/compact"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/instructions"
	"transom/backend/sandbox"
	"transom/backend/session"
)

// world is the project and the settings as one run sees them. It is not safe for concurrent use, Rules aside.
type world struct {
	engine  *Engine
	session string
	// ctx ends the work in the background.
	ctx    context.Context
	cancel context.CancelFunc

	// offline reads no key and asks no provider.
	offline     bool
	connections []*connection
	current     *connection
	// failed has the settings of the model that the fallback stands in for, if it does.
	failed *config.Values

	// ruleFiles are as they were when the run began, so that it can't lose their rules.
	ruleFiles []hookFile

	// checking is set while a sub-agent's checks run, and idle has the session.Skills of its forebears that are not running.
	checking bool
	idle     sync.Map

	git    gitState
	stamps map[string]stamp
}

func (e *Engine) newWorld(ctx context.Context, id string) *world {
	w := &world{engine: e, session: id, stamps: map[string]stamp{}, ruleFiles: e.hooks.read()}
	w.ctx, w.cancel = context.WithCancel(ctx)
	w.askGit()
	return w
}

func (w *world) close() {
	w.cancel()
	<-w.git.asked.done
	for _, c := range w.connections {
		if c.limits.fetch != nil {
			<-c.limits.fetch.done
		}
	}
}

func (w *world) Rules() (agent.Rules, error) {
	values, err := w.engine.settings(w.session)
	if err != nil {
		return agent.Rules{}, err
	}
	policy, err := w.ceiling(restricted(values, w.ruleFiles))
	if err != nil {
		return agent.Rules{}, err
	}
	return agent.Rules{
		Policy:             policy,
		Sandbox:            func() *sandbox.Policy { return w.engine.sandboxPolicy(values, policy) },
		SpendingLimit:      *cmp.Or(config.SpendingLimit.In(values), new(0.0)),
		ChildSpendingLimit: *cmp.Or(config.AgentsSpendingLimit.In(values), new(0.0)),
		MaxSteps:           config.AutoContinueLimit.In(values),
		QuestionTimeout:    milliseconds(config.UserPromptTimeoutMs.In(values)),
		PatchEcho:          config.PatchEcho.In(values),
		Savings:            config.Savings.In(values),
	}, nil
}

func (w *world) Modules(state session.State) []event.Module {
	modules, _ := w.engine.modules(w.session, state)
	for _, file := range w.engine.instructions(w.session, state, state.Limits.Window).Files {
		modules = append(modules, event.Module{Name: event.Instructions, Source: file.Scope, Path: file.Path, Text: file.Text})
	}
	return modules
}

func (e *Engine) modules(id string, state session.State) (modules []event.Module, notes []string) {
	e = e.project()
	modules, notes = instructions.Modules(instructions.Options{Home: e.options.Store.Home(), Root: e.options.Workspace.Root(), Withheld: e.withheld(id)}, state.Modules)
	return e.skills.withIndex(withRole(modules, state.Role), id, state), notes
}

func (e *Engine) instructions(id string, state session.State, window int) instructions.Loaded {
	e = e.project() // a worktree lacks the ignored files, and a worker must not write its own
	return instructions.Load(instructions.Options{
		Home: e.options.Store.Home(), Root: e.options.Workspace.Root(), WorkedDirs: state.WorkedDirs, BudgetBytes: compact.InstructionBytes(window),
		Withheld: e.withheld(id),
	})
}

func milliseconds(count int) time.Duration { return time.Duration(count) * time.Millisecond }
