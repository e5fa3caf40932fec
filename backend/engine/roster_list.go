package engine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"transom/backend/located"
	"transom/backend/roster"
	"transom/backend/workspace"
)

// AgentInfo is an agent as the user sees it listed.
type AgentInfo struct {
	roster.Agent
	// NamedTools is Tools without those that every agent has.
	NamedTools []string `json:"namedTools"`
	// RoutedModel is its model after routing, and empty for its parent's. Route is the entry of a setting that chose it, if one did.
	RoutedModel string `json:"routedModel"`
	Route       string `json:"route,omitempty"`
	// DomainRoutes may send some of its work to other models.
	DomainRoutes []string `json:"domainRoutes,omitempty"`
	// Problem says why its model can't be reached.
	Problem string `json:"problem,omitempty"`
	// HiddenBy is the path of the agent that has its name, or "built-in".
	HiddenBy string `json:"hiddenBy,omitempty"`
	// Untrusted is set while its name or its model waits for the folder to be trusted.
	Untrusted bool `json:"untrusted,omitempty"`
}

// AgentList has the agents, the built-in names first, and a fault for each file that is broken.
type AgentList struct {
	Agents []AgentInfo     `json:"agents"`
	Faults []located.Fault `json:"faults"`
	// Strays are the routes that name no agent of this project.
	Strays []string `json:"strays"`
}

// Agents lists what is on disk now.
func (e *Engine) Agents() (AgentList, error) {
	values, err := e.options.Config.Resolve(e.scope(""))
	if err != nil {
		return AgentList{}, err
	}
	all, routes := e.agentsOnDisk(""), values.Routes()
	list := AgentList{Agents: []AgentInfo{}, Faults: all.Faults(), Strays: routes.Strays(all.Usable())}
	for _, entry := range all {
		if entry.Fault != nil {
			continue
		}
		choice := routes.Choose(entry.Agent, nil, nil)
		info := AgentInfo{
			Agent: entry.Agent, NamedTools: entry.NamedTools(), RoutedModel: choice.Model, Route: choice.Route,
			HiddenBy: entry.HiddenBy, Untrusted: entry.Untrusted,
		}
		for _, route := range routes.DomainsOf(entry.Name) {
			info.DomainRoutes = append(info.DomainRoutes, route.Text)
		}
		if _, err := values.ForModel(choice.Model); err != nil {
			info.Problem = err.Error()
		}
		list.Agents = append(list.Agents, info)
	}
	slices.SortStableFunc(list.Agents, func(a, b AgentInfo) int {
		return cmp.Or(roster.Compare(a.Agent, b.Agent), cmp.Compare(min(len(a.HiddenBy), 1), min(len(b.HiddenBy), 1)))
	})
	return list, nil
}

// CreateAgent writes a template among the user's agents or the project's, and returns its path.
func (e *Engine) CreateAgent(name string, ofUser bool) (string, error) {
	file, text, err := roster.Template(name)
	if err != nil {
		return "", err
	}
	path := workspace.Path{Abs: filepath.Join(e.home, "agents", file)}
	if path.Name = path.Abs; !ofUser {
		if path, err = e.options.Workspace.Resolve(".transom/agents/" + file); err != nil {
			return "", err
		}
		if !workspace.Within(e.options.Workspace.Root(), path.Abs) {
			return "", errors.New("A link in the place of .transom/agents leaves the project. Remove it, or make the agent your own.")
		}
	}
	if _, err := os.Lstat(path.Abs); err == nil {
		return "", fmt.Errorf("%s exists already. Open it, or choose another name.", path.Name)
	}
	err = e.ByUser([]string{path.Name}, func() error {
		if err := os.MkdirAll(filepath.Dir(path.Abs), 0o755); err != nil {
			return err
		}
		return workspace.WriteAtomic(path.Abs, []byte(text), 0o644)
	})
	if err != nil {
		return "", fmt.Errorf("%s can't be written: %w.", path.Name, err)
	}
	e.options.ExtensionsChanged()
	return path.Name, nil
}
