package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/git"
	"transom/backend/llm"
	"transom/backend/llm/openai"
	"transom/backend/session"
)

// runAgent wires an agent to the project and the settings. The model is fixed for the run; the rest is read anew at each use.
func (e *Engine) runAgent(ctx context.Context, log *session.Log) error {
	values, err := e.settings(log.ID())
	if err != nil {
		return err
	}
	model, err := connect(ctx, values, log.ID())
	if err != nil {
		return err
	}
	worker := agent.Agent{
		Log: log, Store: e.options.Store, Model: model, Backoff: e.options.Backoff, Tools: e.tools, Gate: e.gate,
		Rules:      func() (agent.Rules, error) { return e.rules(log.ID()) },
		Observe:    func() ([]event.Section, error) { return e.observe(log) },
		Live:       e.options.Listener.Delta,
		Unattended: e.options.Unattended,
	}
	err = worker.Run(ctx)
	if problem, ok := errors.AsType[*event.Problem](err); ok && problem.Code == event.ProblemAuth && values.KeyWithheld() {
		problem.Remedy = keyWithheldRemedy
	}
	return err
}

const keyWithheldRemedy = "Your key is not sent to an address that only " + config.ProjectFileName + " names. To approve the address, set llm.baseUrl to it yourself."

func (e *Engine) settings(id string) (*config.Values, error) {
	values, err := e.options.Config.Resolve(config.Scope{Dir: e.options.Workspace.Root(), Session: id})
	if err != nil {
		return nil, err
	}
	if file := values.ProjectFile; file != nil && file.Trusted && file.Problem != "" {
		return nil, &event.Problem{Code: event.ProblemSetup, Cause: file.Problem, Remedy: "Then try again."}
	}
	return values, nil
}

func connect(ctx context.Context, values *config.Values, id string) (model agent.Model, err error) {
	if !values.ModelReady() {
		problem := &event.Problem{
			Code:   event.ProblemSetup,
			Cause:  fmt.Sprintf("No model is connected: %s needs a key.", config.BaseURL.In(values)),
			Remedy: "Connect one in the window, or set llm.apiKey (TRANSOM_API_KEY), or point llm.baseUrl (TRANSOM_BASE_URL) at a local server.",
		}
		if values.KeyWithheld() {
			problem.Remedy = keyWithheldRemedy
		}
		return model, problem
	}
	key, err := values.Secret(ctx)
	if err != nil {
		return model, err
	}
	model = agent.Model{Endpoint: config.BaseURL.In(values), Name: config.Model.In(values), TailForm: config.Tail.In(values)}
	model.Provider, err = openai.New(llm.Config{
		BaseURL: model.Endpoint, APIKey: key, Model: model.Name, Session: id,
		Temperature:  config.Temperature.In(values),
		MaxTokens:    config.MaxTokens.In(values),
		StallTimeout: milliseconds(config.StallTimeoutMs.In(values)),
	})
	if err == nil && model.TailForm == config.TailAuto {
		model.TailForm = model.Provider.TailForm()
	}
	return model, err
}

func (e *Engine) rules(id string) (agent.Rules, error) {
	values, err := e.settings(id)
	if err != nil {
		return agent.Rules{}, err
	}
	return agent.Rules{
		Mode:            config.PermissionMode.In(values),
		MaxSteps:        config.AutoContinueLimit.In(values),
		QuestionTimeout: milliseconds(config.UserPromptTimeoutMs.In(values)),
	}, nil
}

// observe gathers the tail. Nothing in it changes by the minute, since each change costs tokens.
func (e *Engine) observe(log *session.Log) ([]event.Section, error) {
	values, err := e.settings(log.ID())
	if err != nil {
		return nil, err
	}
	root, state := e.options.Workspace.Root(), log.State()
	project := []string{
		"Folder: " + root,
		"System: " + runtime.GOOS + ", " + e.shell.Name(),
		"Date: " + time.Now().Format(time.DateOnly),
		"Permission mode: " + string(config.PermissionMode.In(values)),
	}
	if branch := git.Branch(root); branch != "" {
		project = append(project, "Git branch: "+branch)
	}
	return []event.Section{
		{Name: "project", Text: validUTF8(strings.Join(project, "\n"))},
		{Name: "directory", Text: validUTF8(e.options.Workspace.DirectoryView(state.OpenDirs, config.MaxEntriesPerDir.In(values)))},
		{Name: "notebook", Text: state.Notebook},
	}, nil
}

// validUTF8 makes text equal to its stored form; otherwise it would count as changed at every step.
func validUTF8(text string) string { return strings.ToValidUTF8(strings.TrimSpace(text), "\uFFFD") }

func milliseconds(count int) time.Duration { return time.Duration(count) * time.Millisecond }
