package engine

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/lsp"
	"transom/backend/sandbox"
	"transom/backend/workspace"
)

// languages is the project's language servers under its settings.
type languages struct {
	engine  *Engine
	servers *lsp.Manager
	// confined is the sandbox of the first session that used one. A server may run what that session wrote, so it goes in too.
	confined atomic.Pointer[sandbox.Policy]
}

func newLanguages(e *Engine) *languages {
	l := &languages{engine: e}
	l.servers = lsp.NewManager(lsp.Options{Workspace: e.options.Workspace, Settings: l.settings})
	return l
}

// Languages returns the project's language servers.
func (e *Engine) Languages() *lsp.Manager { return e.languages.servers }

func (l *languages) settings() lsp.Settings {
	values, err := l.engine.options.Config.Resolve(l.engine.scope(""))
	if err != nil {
		return lsp.Settings{}
	}
	policy := values.Policy()
	return lsp.Settings{
		Specs: values.LanguageServers(), Trusted: policy.Trusted,
		Sandbox: sync.OnceValue(func() *sandbox.Policy { return cmp.Or(l.engine.sandboxPolicy(values, policy), l.confined.Load()) }),
	}
}

// checker is the languages as one session's agent uses them.
type checker struct {
	*languages
	session string
}

func (c checker) Watch(ctx context.Context, intent event.Intent, rules agent.Rules) func() []event.CodeError {
	nothing := func() []event.CodeError { return nil }
	if intent.Sandboxed {
		c.confine(rules)
	}
	if intent.Effect != event.EffectWrite && intent.Tool != "file_read" && !strings.HasPrefix(intent.Tool, "code_") {
		return nothing
	}
	if side := c.engine.side; side != nil && !side.wantsServers.Load() {
		if !strings.HasPrefix(intent.Tool, "code_") {
			return nothing
		}
		side.wantsServers.Store(true)
	}
	project := c.engine.options.Workspace
	var files []workspace.Path
	for _, part := range intent.Each() {
		if !part.Outside {
			files = append(files, project.PathOf(filepath.Join(project.Root(), part.Path)))
		}
	}
	if len(files) == 0 {
		return nothing
	}
	c.confine(rules)
	if intent.Effect != event.EffectWrite {
		// An edit tends to follow, and the server can load while the model writes it.
		c.servers.Prepare(files[0].Abs)
		return nothing
	}
	values, err := c.engine.settings(c.session)
	if err != nil || !lsp.Covers(values.LanguageServers(), files) {
		return nothing
	}
	check := c.servers.BeginCheck(ctx, files, milliseconds(config.LanguageWaitMs.In(values)))
	return func() (caused []event.CodeError) {
		for _, e := range check.End(ctx) {
			caused = append(caused, event.CodeError{Path: e.Path, Line: e.Line, Column: e.Column, Message: e.Message})
		}
		return caused
	}
}

func (l *languages) Changed(changes event.ChangeSet) {
	var paths []string
	for _, file := range changes.Files {
		paths = append(paths, file.Path)
	}
	if changes.Count > len(changes.Files) {
		paths = append(paths, ".")
	}
	l.servers.Changed(paths)
}

func (l *languages) confine(rules agent.Rules) {
	if l.confined.Load() != nil {
		return
	}
	if policy := rules.Sandbox(); policy != nil && l.confined.CompareAndSwap(nil, policy) {
		l.servers.Reconfigure()
	}
}
