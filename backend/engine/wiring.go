package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/openai"
)

// runAgent wires an agent to the project and the settings. The model is fixed for the run; the rest is read anew at each use.
func (e *Engine) runAgent(active *run) error {
	ctx, log := active.ctx, active.log
	values, err := e.settings(log.ID())
	if err != nil {
		return err
	}
	key, err := keyOf(ctx, values)
	if err != nil {
		return err
	}
	world := e.newWorld(ctx, log.ID(), values)
	defer world.close()
	model, err := modelOf(values, log.ID(), key)
	if err != nil {
		return err
	}
	world.refresh(world.ctx, key)
	worker := agent.Agent{
		Stage: agent.Stage{Model: model, Tools: e.tools, World: world},
		Log:   log, Store: e.options.Store, Backoff: e.options.Backoff, Gate: e.gate, SpillDir: e.spillDir,
		Checkpoints: e.checkpoints, Asking: active.question.Store,
		Live: e.options.Listener.Delta, Unattended: e.options.Unattended,
	}
	if log.State().CompactOnly {
		err = worker.Compact(ctx)
	} else {
		err = worker.Run(ctx)
	}
	// A rewind may well come next, and must know what the jobs have written.
	err = cmp.Or(err, agent.CatchUp(context.WithoutCancel(ctx), e.checkpoints, log))
	if problem, ok := errors.AsType[*event.Problem](err); ok && problem.Code == event.ProblemAuth {
		problem.Remedy = cmp.Or(values.KeyWithheld(), problem.Remedy)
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

func keyOf(ctx context.Context, values *config.Values) (string, error) {
	if values.ModelReady() {
		return values.Secret(ctx)
	}
	return "", &event.Problem{
		Code:   event.ProblemSetup,
		Cause:  fmt.Sprintf("No model is connected: %s needs a key.", config.BaseURL.In(values)),
		Remedy: cmp.Or(values.KeyWithheld(), "Connect one in the window, or set llm.apiKey (TRANSOM_API_KEY), or point llm.baseUrl (TRANSOM_BASE_URL) at a local server."),
	}
}

func modelOf(values *config.Values, id, key string) (model agent.Model, err error) {
	model = agent.Model{Endpoint: config.BaseURL.In(values), Name: config.Model.In(values), TailForm: config.Tail.In(values), MaxTokens: config.MaxTokens.In(values)}
	model.Provider, err = openai.New(llm.Config{
		BaseURL: model.Endpoint, APIKey: key, Model: model.Name, Session: id, MaxTokens: model.MaxTokens,
		Temperature:  config.Temperature.In(values),
		StallTimeout: milliseconds(config.StallTimeoutMs.In(values)),
	})
	if err == nil && model.TailForm == config.TailAuto {
		model.TailForm = model.Provider.TailForm()
	}
	return model, err
}
