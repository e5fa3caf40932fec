package engine

import (
	"context"
	"errors"

	"transom/backend/config"
	"transom/backend/located"
	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/signin"
)

// McpDraft is what the form for a new server holds.
type McpDraft struct {
	// Scope is user, project or local.
	Scope string `json:"scope"`
	// Name may be empty if Text names the server.
	Name string `json:"name"`
	// Text is a command line, an address, JSON, or a whole `claude mcp add` line.
	Text string `json:"text"`
	// Env has NAME=value, and Headers has Name: value.
	Env     []string `json:"env"`
	Headers []string `json:"headers"`
}

// McpOffers are the servers of other programs, and what is wrong in their files.
type McpOffers struct {
	Offers []mcpconfig.McpOffer `json:"offers"`
	Faults []located.Fault      `json:"faults"`
}

func (e *Engine) serverPlaces() mcpconfig.Places {
	return e.options.Config.ServerPlaces(e.options.Workspace.Root(), e.options.UserHome)
}

// editServers applies the edit at once, and keeps a command that runs meanwhile from being blamed for it.
func (e *Engine) editServers(edit func(mcpconfig.Editor) error) error {
	editor := e.options.Config.ServerEditor(e.options.Workspace.Root(), e.options.UserHome)
	keepTrust := editor.WriteProject
	editor.WriteProject = func(before, after []byte, own bool, write func() error) error {
		if e.options.Workspace.IsUnsaved(e.options.Workspace.PathOf(editor.Path(mcpconfig.Project))) {
			return errors.New(mcpconfig.ProjectFile + " has unsaved changes in the editor. Save it first.")
		}
		return e.ByUser([]string{mcpconfig.ProjectFile}, func() error { return keepTrust(before, after, own, write) })
	}
	defer e.StartServers()
	return edit(editor)
}

// AddServers adds all that the draft names or none, and returns their names.
func (e *Engine) AddServers(form McpDraft) ([]string, error) {
	draft := mcpconfig.Draft{Name: form.Name, Scope: mcpconfig.Scope(form.Scope), Env: form.Env, Headers: form.Headers}
	if err := draft.TakeText(form.Text); err != nil {
		return nil, err
	}
	names := []string{}
	err := e.editServers(func(editor mcpconfig.Editor) error {
		added, err := editor.Add(draft)
		for _, server := range added {
			names = append(names, server.Name)
		}
		return err
	})
	return names, err
}

func (e *Engine) editServer(name string, edit func(mcpconfig.Editor, mcpconfig.Server) error) error {
	return e.editServers(func(editor mcpconfig.Editor) error {
		server, err := mcpconfig.Load(editor.Places).Find(name)
		if err != nil {
			return err
		}
		return edit(editor, server)
	})
}

// RemoveServer removes the entry that is in force under a name.
func (e *Engine) RemoveServer(name string) error {
	return e.editServer(name, func(editor mcpconfig.Editor, server mcpconfig.Server) error { return editor.Remove(server.Scope, name) })
}

// EnableServer switches a server on or off in its file.
func (e *Engine) EnableServer(name string, enabled bool) error {
	return e.editServer(name, func(editor mcpconfig.Editor, server mcpconfig.Server) error {
		return editor.SetEnabled(server.Scope, name, enabled)
	})
}

// ImportableServers looks at the files of Claude Desktop, Claude Code, Cursor and VS Code.
func (e *Engine) ImportableServers() McpOffers {
	offers, faults := e.serverPlaces().Offers(mcpconfig.AllApps)
	all := McpOffers{Offers: append([]mcpconfig.McpOffer{}, offers...), Faults: []located.Fault{}}
	for _, fault := range faults {
		all.Faults = append(all.Faults, *fault)
	}
	return all
}

// ImportServers adds the new ones among the offers with these ids, and returns their names, also beside an error.
func (e *Engine) ImportServers(ids []string) ([]string, error) {
	names := []string{}
	err := e.editServers(func(editor mcpconfig.Editor) error {
		imported, err := editor.Import(ids)
		names = append(names, imported...)
		return err
	})
	return names, err
}

// SignInServer gives open the page to sign in on, and returns once the user has, or ctx ends.
func (e *Engine) SignInServer(ctx context.Context, name string, open func(address string) error) error {
	return e.changeSignIn(name, func(tokens config.Tokens, server mcpconfig.Server) error {
		return signin.SignIn(ctx, tokens, server, open)
	})
}

// SignOutServer forgets a server's tokens.
func (e *Engine) SignOutServer(ctx context.Context, name string) error {
	return e.changeSignIn(name, func(tokens config.Tokens, server mcpconfig.Server) error {
		return signin.SignOut(ctx, tokens, server.URL)
	})
}

func (e *Engine) changeSignIn(name string, change func(config.Tokens, mcpconfig.Server) error) error {
	server, err := mcpconfig.Load(e.serverPlaces()).Running(name)
	if err == nil {
		err = change(e.options.Config.Tokens(), server)
	}
	if err != nil {
		return err
	}
	e.StartServers()
	return e.RestartServer(name)
}
