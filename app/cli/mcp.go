package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"transom/backend/config"
	"transom/backend/mcp/mcpconfig"
)

type mcpCommand struct {
	List    mcpList    `cmd:"" default:"withargs" help:"Connect to the servers, and show how each is doing."`
	Add     mcpAdd     `cmd:"" help:"Add a server: NAME -- COMMAND…, or NAME URL."`
	AddJSON mcpAddJSON `cmd:"" name:"add-json" help:"Add a server that is given as JSON."`
	Remove  mcpRemove  `cmd:"" help:"Remove a server."`
	Enable  mcpEnable  `cmd:"" help:"Switch a server on."`
	Disable mcpDisable `cmd:"" help:"Switch a server off, and keep its entry."`
	Import  mcpImport  `cmd:"" help:"Bring in the servers of Claude Desktop, Claude Code, Cursor and VS Code."`
	Login   mcpLogin   `cmd:"" help:"Sign in to a server in the browser."`
	Logout  mcpLogout  `cmd:"" help:"Forget the sign-in to a server."`
}

type mcpFolder struct {
	Dir string `help:"The project's folder; by default the current one."`
}

func (f mcpFolder) with(work func(*config.Config, mcpconfig.Editor) error) error {
	return scopeFlags{Dir: f.Dir}.with(func(settings *config.Config, scope config.Scope) error {
		return work(settings, settings.ServerEditor(scope.Dir, config.UserHome()))
	})
}

// asServerUsage gives a mistake in the arguments the exit code for that.
func asServerUsage(err error) error {
	if _, mistaken := errors.AsType[mcpconfig.Mistake](err); mistaken {
		return usage(err)
	}
	return err
}

type mcpAdd struct {
	Arguments []string `arg:"" optional:"" passthrough:"all" help:"The options, the name, and the address or the command."`
}

func (mcpAdd) Help() string {
	return `The arguments are those of Claude Code:

    transom mcp add files -- npx -y @modelcontextprotocol/server-filesystem .
    transom mcp add issues https://mcp.example.com/mcp -H 'Authorization: Bearer ${TOKEN}'

Options:

    -s, --scope SCOPE       user (the default), project (.mcp.json), or local (you, in this project)
    -t, --transport KIND    stdio, http or sse; by default it is inferred
    -e, --env NAME=VALUE    A variable for a program; may be repeated
    -H, --header 'N: V'     A header for an address; may be repeated
    --client-id ID          The OAuth client, if the server registers none itself
    --client-secret         Take its secret from MCP_CLIENT_SECRET
    --callback-port PORT    The port that is registered for it
    --dir DIR               The project's folder; by default the current one`
}

func (c mcpAdd) Run() error {
	var folder mcpFolder
	draft := mcpconfig.Draft{Scope: mcpconfig.User}
	if err := draft.Take(c.Arguments, map[string]*string{"--dir": &folder.Dir}); err != nil {
		return usage(fmt.Errorf("%w See `transom mcp add --help`.", err))
	}
	return folder.add(draft)
}

type mcpAddJSON struct {
	Name   string          `arg:""`
	JSON   string          `arg:"" name:"json" help:"The entry; - reads it from the standard input."`
	Scope  mcpconfig.Scope `short:"s" enum:"user,project,local" default:"user" help:"user, project (.mcp.json), or local (you, in this project)."`
	Folder mcpFolder       `embed:""`
}

func (c mcpAddJSON) Run() error {
	text, err := argumentOrStdin(c.JSON)
	if err != nil {
		return err
	}
	return c.Folder.add(mcpconfig.Draft{Name: c.Name, Scope: c.Scope, JSON: cmp.Or(text, "{}")})
}

func (f mcpFolder) add(draft mcpconfig.Draft) error {
	return f.with(func(_ *config.Config, editor mcpconfig.Editor) error {
		added, err := editor.Add(draft)
		loaded := mcpconfig.Load(editor.Places)
		for _, server := range added {
			fmt.Println(oneLine(fmt.Sprintf("Added %s to %s: %s", server.Name, server.File, server.Target)))
			if server.Scope == mcpconfig.Project && server.HoldsSecret() {
				warn("Its entry seems to hold a secret, and " + server.File + " is usually committed. Write ${NAME} in its place.")
			}
			switch inForce, _ := loaded.Find(server.Name); {
			case server.Scope == mcpconfig.Project && !editor.Trusted():
				warn("It runs once you trust this folder, with `transom trust`.")
			case inForce.Scope != server.Scope:
				warn(fmt.Sprintf("Here, the %s scope's server of that name runs in its place.", inForce.Scope))
			case inForce.Fault != nil:
				warn(inForce.Fault.Error())
			}
		}
		return asServerUsage(err)
	})
}

func warn(text string) { fmt.Fprintln(os.Stderr, oneLine(text)) }

// mcpEntry names an entry of a file.
type mcpEntry struct {
	Name   string          `arg:""`
	Scope  mcpconfig.Scope `short:"s" help:"user, project or local; by default that of the entry in force."`
	Folder mcpFolder       `embed:""`
}

func (c mcpEntry) change(done string, edit func(mcpconfig.Editor, mcpconfig.Scope) error) error {
	return c.Folder.with(func(_ *config.Config, editor mcpconfig.Editor) error {
		if c.Scope == "" {
			loaded := mcpconfig.Load(editor.Places)
			server, err := loaded.Find(c.Name)
			if c.Scope = server.Scope; err != nil {
				for _, fault := range loaded.Faults {
					warn(fault.Error())
				}
				return err
			}
		}
		if err := edit(editor, c.Scope); err != nil {
			return asServerUsage(err)
		}
		fmt.Printf("%s %s in the %s scope.\n", done, oneLine(c.Name), c.Scope)
		return nil
	})
}

type (
	mcpRemove  mcpEntry
	mcpEnable  mcpEntry
	mcpDisable mcpEntry
)

func (c mcpRemove) Run() error {
	return mcpEntry(c).change("Removed", func(editor mcpconfig.Editor, scope mcpconfig.Scope) error { return editor.Remove(scope, c.Name) })
}

func (c mcpEnable) Run() error {
	return mcpEntry(c).change("Enabled", func(editor mcpconfig.Editor, scope mcpconfig.Scope) error {
		return editor.SetEnabled(scope, c.Name, true)
	})
}

func (c mcpDisable) Run() error {
	return mcpEntry(c).change("Disabled", func(editor mcpconfig.Editor, scope mcpconfig.Scope) error {
		return editor.SetEnabled(scope, c.Name, false)
	})
}
