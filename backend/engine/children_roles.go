package engine

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"transom/backend/compact"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/session"
)

const roleModule = "agent"

// childCommands are those that concern only a session's own context.
var childCommands = []string{compactCommand, "memory", "pin", "drop", "release"}

//go:embed children_role.md
var childPreamble string

// role is nil for a session that is no sub-agent's.
func (e *Engine) role(id string) *event.AgentAssigned {
	roles := &e.project().children.roles
	known, found := roles.Load(id)
	if !found {
		var role *event.AgentAssigned
		events, err := e.options.Store.EventsOfType(id, event.AgentAssigned{}.Type())
		if err != nil {
			return nil // the session can't be read or run either
		}
		if len(events) > 0 {
			assigned, _ := events[0].Data.(event.AgentAssigned)
			role = &assigned
		}
		known, _ = roles.LoadOrStore(id, role)
	}
	role, _ := known.(*event.AgentAssigned)
	return role
}

// RootSession returns the user's session that a sub-agent's belongs to. Any other is its own.
func (e *Engine) RootSession(id string) string {
	if role := e.role(id); role != nil {
		return role.Root
	}
	return id
}

// roleFor settles what a child is. One that is resumed stays what it was.
func (e *Engine) roleFor(parent *run, order childOrder) (event.AgentAssigned, error) {
	id := parent.log.ID()
	if order.Resume != "" {
		role := e.role(order.Resume)
		if role == nil || role.Parent != id {
			return event.AgentAssigned{}, fmt.Errorf("This session has started no sub-agent %.40q, or did so before it was forked. Start a new one.", order.Resume)
		}
		return *role, nil
	}
	role := event.AgentAssigned{Parent: id, Root: id, Depth: 1, Agent: cmp.Or(order.Agent, "checks"), Given: order.Tools}
	if above := e.role(id); above != nil {
		role.Root, role.Depth, role.Model = above.Root, above.Depth+1, above.Model
	}
	if order.Prompt == "" {
		return role, nil
	}
	found, err := e.findAgent(id, order.Agent)
	if err != nil {
		return role, err
	}
	role.Agent, role.Prompt, role.Tools, role.Withheld, role.Mode = found.Name, found.Prompt, found.Tools, found.Withheld, string(found.Mode)
	if role.Bare = order.Bare; role.Bare {
		role.Tools, role.Withheld = order.Tools, permission.SessionTools
	}
	role.Model = cmp.Or(order.Model, e.routeModel(id, found, order.Paths, order.Tags), role.Model)
	return role, nil
}

// ownModel returns the settings with a sub-agent's model in force.
func (e *Engine) ownModel(id string, values *config.Values) (*config.Values, error) {
	role := e.role(id)
	if role == nil {
		return values, nil
	}
	own, err := values.ForModel(role.Model)
	if err != nil {
		return nil, &event.Problem{
			Code:   event.ProblemSetup,
			Cause:  fmt.Sprintf("The sub-agent %s can't use the model %s: %s.", role.Agent, role.Model, strings.TrimSuffix(err.Error(), ".")),
			Remedy: "Change the model in its file, or in the routes among the settings.",
		}
	}
	return own, nil
}

// withRole puts a sub-agent's role after the first module, unless the user has written another for the session.
func withRole(modules []event.Module, role *event.AgentAssigned) []event.Module {
	if role == nil || slices.ContainsFunc(modules, func(m event.Module) bool { return m.Name == roleModule && m.Source == "session" }) {
		return modules
	}
	text := strings.TrimSpace(strings.Replace(childPreamble, "NAME", role.Agent, 1) + "\n" + role.Prompt)
	return slices.Insert(modules, min(1, len(modules)), event.Module{Name: roleModule, Source: "sub-agent", Text: text})
}

// bareWorld is the world of a sub-agent that must judge by its messages alone.
type bareWorld struct{ *world }

func (bareWorld) Modules(state session.State) []event.Module { return withRole(nil, state.Role) }

func (w bareWorld) Tail(_ context.Context, state session.State, _ compact.Budget) ([]event.Section, error) {
	values, err := w.engine.settings(w.session)
	if err != nil {
		return nil, err
	}
	return []event.Section{w.languageSection(values, state)}, nil
}
