package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/located"
	"transom/backend/mcp"
	"transom/backend/workspace"
)

type mcpList struct {
	JSON   bool      `help:"Print a JSON object with the servers, their tools, and the faults."`
	Trust  bool      `help:"Trust the project's folder, and so start its servers, for this command."`
	Folder mcpFolder `embed:""`
}

func (c mcpList) Run() error {
	db, err := openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	settings, err := overrides{Trust: c.Trust}.config(db)
	if err != nil {
		return err
	}
	folder, err := workspace.Open(cmp.Or(c.Folder.Dir, "."))
	if err != nil {
		return err
	}
	interrupted, stop := interruptions()
	defer stop()
	project := engine.New(engine.Options{Store: db, Config: settings, Workspace: folder, Listener: deaf{}, UserHome: config.UserHome()})
	defer project.Close()
	project.AwaitServers(interrupted)
	list := project.Servers()
	if interrupted.Err() != nil {
		return failure{code: exitInterrupted}
	}
	return show(c.JSON, list, func(p *page) { p.servers(list) })
}

func (p *page) servers(list engine.ServerList) {
	if len(list.Servers)+len(list.Faults) == 0 {
		p.line("There are no MCP servers. Add one with `transom mcp add`, or bring in those of other programs with `transom mcp import`.")
	}
	var notes []string
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	for _, server := range list.Servers {
		health := strings.NewReplacer("needs_sign_in", "needs sign-in", "reconnecting", "unreachable").Replace(string(server.State))
		switch {
		case server.State == mcp.Ready:
			health += ", " + plural(len(server.Tools), "tool")
		case server.State == mcp.NeedsSignIn:
			notes = append(notes, fmt.Sprintf("%s: Sign in with `transom mcp login %[1]s`.", server.Name))
		case server.State == mcp.Untrusted:
			notes = append(notes, server.Name+": Review this folder with `transom trust --show`, then run `transom trust`.")
		case server.Error != "" && !slices.ContainsFunc(list.Faults, func(fault located.Fault) bool { return strings.Contains(server.Error, fault.Message) }):
			notes = append(notes, server.Name+": "+server.Error)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", oneLine(server.Name), health, server.Scope, server.Transport, oneLine(server.Target))
	}
	_ = table.Flush() // a page takes all
	for _, fault := range list.Faults {
		notes = append(notes, fault.Error())
	}
	if len(notes) > 0 && len(list.Servers) > 0 {
		p.line("")
	}
	for _, note := range notes {
		p.line("%s", oneLine(note))
	}
}
