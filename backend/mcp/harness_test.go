package mcp

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/mcptest"
	"transom/backend/tool"
	"transom/backend/tool/tooltest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a manager with one server, named s. It tries again only when a call asks it to, unless the test shortens the delay.
type rig struct {
	*Manager
	t       *testing.T
	mu      sync.Mutex
	notices []string
}

func start(t *testing.T, entry mcptest.Entry, changes ...func(*mcpconfig.Server, *Options)) *rig {
	r := &rig{t: t}
	options := Options{Root: t.TempDir(), RetryDelay: time.Hour, Notice: func(text string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.notices = append(r.notices, text)
	}}
	config := mcpconfig.Server{Name: "s", Connection: mcpconfig.Connection{
		Transport: mcpconfig.Transport(entry.Type), Command: entry.Command, Args: entry.Args, Dir: options.Root, URL: entry.URL, Headers: entry.Headers,
	}}
	if entry.Command != "" {
		config.Transport = mcpconfig.Stdio
	} else if entry.Type == "" {
		config.Transport, config.Guessed = mcpconfig.HTTP, true
	}
	for _, change := range changes {
		change(&config, &options)
	}
	r.Manager = NewManager(options)
	t.Cleanup(r.Close)
	r.Configure([]mcpconfig.Server{config})
	r.until(func(s ServerHealth) bool { return s.State != Starting })
	return r
}

func eager(_ *mcpconfig.Server, options *Options) { options.RetryDelay = time.Millisecond }

func (r *rig) until(reached func(ServerHealth) bool) ServerHealth {
	r.t.Helper()
	for giveUp := time.After(time.Minute); ; {
		r.Manager.mu.Lock()
		changed := r.changed
		r.Manager.mu.Unlock()
		status := r.Statuses()[0]
		if reached(status) {
			return status
		}
		select {
		case <-changed:
		case <-giveUp:
			r.t.Fatalf("the server stayed %s: %s\n%s", status.State, status.Error, r.logText())
		}
	}
}

func (r *rig) untilState(state ServerPhase) ServerHealth {
	r.t.Helper()
	return r.until(func(s ServerHealth) bool { return s.State == state })
}

func (r *rig) noticed() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Join(r.notices, "\n")
}

func (r *rig) logText() (text string) {
	for _, line := range r.Log("s") {
		text += line.Text + "\n"
	}
	return text
}

func (r *rig) tool(name string) tool.Tool {
	r.t.Helper()
	tools := r.Tools()
	found := slices.IndexFunc(tools, func(t tool.Tool) bool { return t.Spec.Name == "mcp__s__"+name })
	if found < 0 {
		r.t.Fatalf("there is no tool %s: %+v\n%s", name, r.Statuses(), r.logText())
	}
	return tools[found]
}

type watching struct {
	tooltest.Session
	progress func(string)
}

func (w *watching) Progress(text string) { w.progress(text) }

func (r *rig) try(ctx context.Context, name, arguments string, progress func(string)) (tool.Result, error) {
	r.t.Helper()
	action, err := r.tool(name).Prepare(ctx, &watching{progress: progress}, arguments)
	if err != nil {
		return tool.Result{}, err
	}
	return action.Run(ctx)
}

func (r *rig) call(name, arguments string) tool.Result {
	r.t.Helper()
	result, err := r.try(r.t.Context(), name, arguments, func(string) {})
	if err != nil {
		r.t.Fatalf("%s: %v", name, err)
	}
	return result
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%.3000s", want, text)
		}
	}
}

func fails(t *testing.T, err error, wants ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("there was no error, want %q", wants)
	}
	contains(t, err.Error(), wants...)
}

func equal[Value comparable](t *testing.T, got, want Value) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
