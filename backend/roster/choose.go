package roster

import (
	"slices"
	"strings"
)

// Routes are the user's choices of models. In each list a later route outranks an earlier one.
type Routes struct {
	Roles, Domains, Aliases []Route
	// Current is the id of the model that the session uses, and Cheap is llm.cheapModel.
	Current, Cheap string
}

// Choice is a model, written as llm.cheapModel is and empty for the parent's, and the route that chose it, if one did.
type Choice struct{ Model, Route string }

// Choose takes the first of: a route for the work's domain, one for the agent, the agent's own model, and the route for *.
func (r Routes) Choose(agent Agent, paths, tags []string) Choice {
	if route, found := r.byDomain(agent.Name, paths, slices.Concat(tags, agent.Tags)); found {
		return route.choice()
	}
	if route, found := last(r.Roles, agent.Name); found {
		return route.choice()
	}
	if choice, found := r.own(agent.Model); found {
		return choice
	}
	route, _ := last(r.Roles, anyAgent)
	return route.choice()
}

// Inherits reports whether the route keeps the work with the parent's model.
func (r Route) Inherits() bool { return strings.EqualFold(r.Model, inherit) }

func (r Route) choice() Choice {
	if r.Inherits() {
		return Choice{Route: r.Text}
	}
	return Choice{Model: r.Model, Route: r.Text}
}

func last(routes []Route, name string) (Route, bool) {
	for _, route := range slices.Backward(routes) {
		if strings.EqualFold(route.Name, name) {
			return route, true
		}
	}
	return Route{}, false
}

// own passes over what a file for Claude Code names and another provider would refuse.
func (r Routes) own(model string) (Choice, bool) {
	if isAlias(model) {
		if route, found := last(r.Aliases, aliasOf(model)); found {
			return route.choice(), true
		}
		return Choice{Model: r.Cheap}, aliasOf(model) == "haiku" && r.Cheap != ""
	}
	foreign := strings.HasPrefix(model, "claude-") && !strings.Contains(model, "@") && !strings.HasPrefix(r.Current, "claude-")
	return Choice{Model: model}, model != "" && !foreign
}

// DomainsOf returns the routes by domain that hold for an agent.
func (r Routes) DomainsOf(agent string) []Route {
	return slices.DeleteFunc(slices.Clone(r.Domains), func(route Route) bool {
		return route.Name != "" && route.Name != anyAgent && !strings.EqualFold(route.Name, agent)
	})
}

// byDomain prefers a route that names the agent, then a tag to a glob, then the glob that covers most paths.
func (r Routes) byDomain(agent string, paths, tags []string) (best Route, found bool) {
	var highest []int
	for _, route := range r.DomainsOf(agent) {
		rank := []int{0, 0, 0}
		if strings.EqualFold(route.Name, agent) {
			rank[0] = 1
		}
		if route.Tag != "" && slices.ContainsFunc(tags, func(tag string) bool { return strings.EqualFold(strings.TrimSpace(tag), route.Tag) }) {
			rank[1] = 1
		}
		for _, file := range paths {
			if route.Glob != "" && route.covers(file) {
				rank[2]++
			}
		}
		if rank[1]+rank[2] > 0 && slices.Compare(rank, highest) >= 0 {
			best, found, highest = route, true, rank
		}
	}
	return best, found
}

// Strays returns the routes that name none of the agents, and so are probably misspelt.
func (r Routes) Strays(agents []Agent) []string {
	strays := []string{}
	for _, route := range slices.Concat(r.Roles, r.Domains) {
		named := func(agent Agent) bool { return strings.EqualFold(agent.Name, route.Name) }
		if route.Name != "" && route.Name != anyAgent && !slices.ContainsFunc(agents, named) && !slices.Contains(strays, route.Text) {
			strays = append(strays, route.Text)
		}
	}
	return strays
}
