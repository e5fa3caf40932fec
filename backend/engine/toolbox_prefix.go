package engine

import (
	"encoding/json"
	"slices"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/mcp"
	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/tool/toolsearch"
)

// sessionTools is the toolbox under one session's settings.
type sessionTools struct {
	*toolbox
	session string
}

func (t sessionTools) Opening(policy permission.Policy) []event.ToolSpec {
	specs := slices.Clone(t.fixed)
	offers := t.engine.gate.Offers(policy)
	var groups []string
	for _, each := range t.builtIn {
		if each.Group != "" {
			groups = append(groups, each.Group)
		}
	}
	for _, server := range t.engine.servers.names() {
		if offers(server, mcp.RuleFor(server)+"__") {
			groups = append(groups, server)
		}
	}
	search := slices.IndexFunc(specs, func(spec event.ToolSpec) bool { return spec.Name == toolsearch.SearchName })
	specs[search] = toolsearch.NamingGroups(specs[search], groups)
	for _, each := range t.engine.skills.tools() {
		specs = append(specs, each.Spec)
	}
	if values, err := t.engine.settings(t.session); err == nil {
		specs = append(specs, t.favourites(offers, config.NativeToolBytes.In(values))...)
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
