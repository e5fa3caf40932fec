package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"transom/backend/engine"
	"transom/backend/roster"
)

type agentsCommand struct {
	Dir       string    `help:"The project's folder; by default the current one."`
	JSON      bool      `help:"Print a JSON array."`
	Overrides overrides `embed:""`
}

func (c agentsCommand) Run() error { return c.Overrides.inProject(c.Dir, c.list) }

func (c agentsCommand) list(p project) error {
	list, err := p.Agents()
	if err != nil {
		return err
	}
	for _, fault := range list.Faults {
		fmt.Fprintln(os.Stderr, "transom:", oneLine(fault.Error()))
	}
	for _, route := range list.Strays {
		fmt.Fprintf(os.Stderr, "transom: The route %s names no agent of this project.\n", oneLine(route))
	}
	return show(c.JSON, list.Agents, func(text *page) {
		for i, agent := range list.Agents {
			if i > 0 {
				text.line("")
			}
			text.agent(agent)
		}
	})
}

func (p *page) agent(agent engine.AgentInfo) {
	field := func(name, value string) {
		if value != "" {
			p.line("  %-9s%s", name, oneLine(value))
		}
	}
	p.line("%s (%s): %s", agent.Name, cmp.Or(pathCell(agent.Path), string(roster.BuiltIn)), agent.Description)
	if agent.Untrusted {
		field("waits", "Until `transom trust`, it can't choose a model or replace another agent.")
	}
	if agent.HiddenBy != "" {
		field("hidden", "by "+agent.HiddenBy)
		return
	}
	model, tools := cmp.Or(agent.RoutedModel, "its parent's"), "all"
	if agent.Route != "" {
		model += ", by the route " + agent.Route
	}
	if len(agent.Tools) > 0 {
		tools = cmp.Or(strings.Join(agent.NamedTools, ", "), "none")
	}
	field("model", model)
	field("domains", strings.Join(agent.DomainRoutes, ", "))
	field("tools", tools)
	field("without", strings.Join(agent.Withheld, ", "))
	field("at most", string(agent.Mode))
	field("ignored", strings.Join(agent.Ignored, ", "))
	field("problem", agent.Problem)
}
