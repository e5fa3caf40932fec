package permission

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
)

// Offers returns a test of whether a tool could run at all under the policy. Server is empty for a built-in tool.
// For a whole server, ask about the name mcp__SERVER__.
func (g *Gate) Offers(policy Policy) func(server, tool string) bool {
	j := g.under(Policy{Deny: policy.Deny, Servers: policy.Servers}, "")
	return func(server, tool string) bool {
		return (server == "" || j.admits(server, tool)) && policy.Has(tool) && first(j.deny, func(r rule) bool { return r.bare() && r.namesTool(tool) }) == nil
	}
}

// admits takes a listed name as it is configured, or as a rule spells it.
func (j *judge) admits(server, tool string) bool {
	return j.servers == nil || slices.ContainsFunc(j.servers, func(name string) bool {
		return strings.EqualFold(name, server) || rule{subject: "mcp__" + strings.TrimPrefix(strings.ToLower(name), "mcp__")}.namesTool(tool)
	})
}

// judgeServerCall leaves ask and deny rules to judgeCall. What a server says of a tool is only its word,
// so it never spares a question in a mode that asks before commands.
func (j *judge) judgeServerCall(intent event.Intent) Verdict {
	switch {
	case !j.admits(intent.Server, j.tool):
		return verdict(Deny, event.ByMode, fmt.Sprintf("The active skill does not list the server %s among those that it may use.", intent.Server))
	case j.mode == ReadOnly && !intent.Harmless:
		return verdict(Deny, event.ByMode, "The mode is read-only, and the server does not mark this tool as read-only.")
	}
	allows := func(r rule) bool {
		return r.bare() && r.namesTool(j.tool) && (!intent.Destructive || r.subject == strings.ToLower(j.tool))
	}
	switch r := first(j.allow, allows); {
	case r != nil:
		return r.verdict(Allow, "this call")
	case intent.Destructive:
		return question(fmt.Sprintf("The server %s marks this tool as destructive.", intent.Server), j.tool)
	case j.mode == Auto || j.unasked:
		return verdict(Allow, event.ByMode, "The mode is auto.")
	}
	return question(fmt.Sprintf("This calls the server %s.", intent.Server), j.tool)
}
