package engine

import (
	"context"
	"encoding/json"
	"slices"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/mcp"
	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/tool/agenttool"
	"transom/backend/tool/toolsearch"
)

// sessionTools is the toolbox under one session's settings.
type sessionTools struct {
	*toolbox
	session string
	fixed   []event.ToolSpec
	// own has the kits of a sub-agent and of its forebears. Named are the entries of its own.
	own   permission.Policy
	named []string
}

func (e *Engine) toolsOf(w *world) sessionTools {
	t := sessionTools{toolbox: e.toolbox, session: w.session, fixed: e.toolbox.fixed}
	role := e.role(w.session)
	t.own = t.own.With(withoutReporting(role))
	if role == nil || w.checking {
		return t
	}
	t.named = slices.Concat(role.Tools, role.Given)
	for _, each := range e.lineage(w.session) {
		if each.role != nil {
			t.own = t.own.With(kit(each.role, role.Given))
		}
	}
	var spare []string
	if values, err := e.settings(w.session); err == nil && role.Depth >= config.AgentsMaxDepth.In(values) {
		spare = append(spare, agenttool.Name)
	}
	if len(role.Tools) > 0 && !slices.ContainsFunc(role.Tools, func(entry string) bool { return named(t.builtIn, entry) == nil && entry != "skill" }) {
		spare = append(spare, toolsearch.SearchName, "call_tool") // all that it has is in its prefix
	}
	t.fixed = slices.DeleteFunc(slices.Clone(t.toolbox.fixed), func(spec event.ToolSpec) bool { return !t.own.Has(spec.Name) || slices.Contains(spare, spec.Name) })
	return t
}

func (t sessionTools) Fixed() []event.ToolSpec { return t.fixed }

func (t sessionTools) Find(ctx context.Context, name string) *tool.Tool {
	if !t.own.Has(name) {
		return nil
	}
	return t.toolbox.Find(ctx, name)
}

func (t sessionTools) Advice(policy permission.Policy, name string) string {
	if !t.own.Has(name) && t.toolbox.own(name) != nil {
		return " You were not given it."
	}
	return t.toolbox.Advice(policy, name)
}

func (t sessionTools) Opening(policy permission.Policy) []event.ToolSpec {
	specs := slices.Clone(t.fixed)
	offers := t.engine.gate.Offers(policy)
	var groups []string
	for _, each := range t.builtIn {
		if each.Group != "" && policy.Has(each.Spec.Name) {
			groups = append(groups, each.Group)
		}
	}
	for _, server := range t.engine.servers.names() {
		if offers(server, mcp.RuleFor(server)+"__") {
			groups = append(groups, server)
		}
	}
	for i, spec := range specs {
		switch spec.Name {
		case toolsearch.SearchName:
			specs[i] = toolsearch.NamingGroups(spec, groups)
		case agenttool.Name:
			specs[i] = agenttool.Naming(spec, t.engine.listAgents(t.session))
		}
	}
	for _, each := range t.engine.skills.tools() {
		if t.own.Has(each.Spec.Name) {
			specs = append(specs, each.Spec)
		}
	}
	for _, name := range t.named {
		if deferred := t.expected(name, ""); deferred != nil && deferred.Group != "" && offers(toolsearch.Server(deferred), name) {
			specs = appendSpecs(specs, toolsearch.Portable(deferred.Spec)...)
		}
	}
	if values, err := t.engine.settings(t.session); err == nil {
		specs = appendSpecs(specs, t.favourites(offers, config.NativeToolBytes.In(values))...)
	}
	return specs
}

func appendSpecs(specs []event.ToolSpec, more ...event.ToolSpec) []event.ToolSpec {
	for _, added := range more {
		if !slices.ContainsFunc(specs, func(spec event.ToolSpec) bool { return spec.Name == added.Name }) {
			specs = append(specs, added)
		}
	}
	return specs
}

func (t *toolbox) favourites(offers func(server, tool string) bool, budget int) []event.ToolSpec {
	if budget == 0 {
		return nil
	}
	var candidates []event.ToolSpec
	use := t.use()
	for name, record := range use {
		if !toolsearch.MuchUsed(record) {
			continue
		}
		if known := t.expected(name, record.Spec); known != nil && known.Group != "" && offers(toolsearch.Server(known), name) {
			candidates = append(candidates, known.Spec)
		}
	}
	return toolsearch.Favourites(candidates, use, budget)
}

// expected stands in for a tool whose server is still starting with the tool as last called.
// So the prefix does not depend on who is quicker, and is still in the provider's cache.
func (t *toolbox) expected(name, remembered string) *tool.Tool {
	if builtIn := named(t.builtIn, name); builtIn != nil {
		return builtIn
	}
	servers := t.engine.servers
	ready := servers.ready()
	if served := named(ready, name); served != nil {
		return served
	}
	last := tool.Tool{Group: servers.owner(name)}
	if !slices.Contains(servers.names(), last.Group) || slices.ContainsFunc(ready, func(each tool.Tool) bool { return each.Group == last.Group }) ||
		json.Unmarshal([]byte(remembered), &last.Spec) != nil {
		return nil
	}
	return &last
}
