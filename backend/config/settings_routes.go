package config

import "transom/backend/roster"

// The routes of sub-agents. They name an address only through a profile, which no project can define.
var (
	RoleRoutes = list(Definition{
		Key: "agents.models", Group: "Sub-agents", Title: "Models by role",
		Description: "Each as AGENT=MODEL, where * stands for every agent. MODEL is an id, @PROFILE, ID@PROFILE or inherit.",
	}, checkRoute(roster.ParseRole))
	DomainRoutes = list(Definition{
		Key: "agents.domainModels", Group: "Sub-agents", Title: "Models by domain",
		Description: "Each as GLOB=MODEL or tag:TAG=MODEL, with AGENT: before it for one agent alone. They outrank the models by role.",
	}, checkRoute(roster.ParseDomain))
	ModelAliases = list(Definition{
		Key: "agents.aliases", Group: "Sub-agents", Title: "Model aliases", Advanced: true,
		Description: "What haiku, sonnet and opus mean in an agent's file, each as ALIAS=MODEL. Left out, haiku is the cheap model and the others are the session's.",
	}, checkRoute(roster.ParseAlias))
)

func checkRoute(parse func(string) (roster.Route, error)) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

// Routes gathers the routes of all layers.
func (v *Values) Routes() roster.Routes {
	return roster.Routes{
		Roles: v.routes(RoleRoutes, roster.ParseRole), Domains: v.routes(DomainRoutes, roster.ParseDomain), Aliases: v.routes(ModelAliases, roster.ParseAlias),
		Current: Model.In(v), Cheap: CheapModel.In(v),
	}
}

// routes leaves out a bare id that was set for another connection than the one in force, as llm.cheapModel does.
func (v *Values) routes(key ListKey, parse func(string) (roster.Route, error)) (routes []roster.Route) {
	profile, profiles := DefaultProfile, make([]string, len(v.sheets))
	for i, s := range v.sheets {
		profile = s.profileAbove(profile)
		profiles[i] = profile
	}
	for i, s := range v.sheets {
		if s.sealed {
			routes = nil
		}
		for _, value := range s.values[key.Key] {
			for _, text := range storedItems(value.Value) {
				route, err := parse(text)
				if _, named := splitModel(route.Model); err == nil && (named != "" || route.Inherits() || profiles[i] == profile) {
					routes = append(routes, route)
				}
			}
		}
	}
	return routes
}
