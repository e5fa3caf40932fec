package roster

import (
	"strings"
	"testing"
)

func parsed(t *testing.T, parse func(string) (Route, error), texts ...string) (routes []Route) {
	for _, text := range texts {
		route, err := parse(text)
		must(t, err)
		routes = append(routes, route)
	}
	return routes
}

func TestRoutesChooseInTheirOrder(t *testing.T) {
	routes := Routes{
		Roles:   parsed(t, ParseRole, "*=all", "explorer=early", "Explorer = llama3:8b@local", "architect=inherit"),
		Domains: parsed(t, ParseDomain, `web\=web`, "*.{sql,db}=sql", "tag:UI=ui", "reviewer:/db/**=strict", "worker:tag:go=gopher"),
		Aliases: parsed(t, ParseAlias, "opus=@big"),
		Current: "gpt-5", Cheap: "mini",
	}
	for _, each := range []struct{ agent, model, paths, tags, want string }{
		{"explorer", "own", "", "", "llama3:8b@local"},
		{"architect", "own", "", "", ""},
		{"worker", "own", "main.go", "", "own"},
		{"worker", "", "webs/a.ts", "", "all"},
		{"worker", "Opus[1m]", "", "", "@big"},
		{"worker", "haiku", "", "", "mini"},
		{"worker", "sonnet", "", "", "all"},
		{"worker", "claude-opus-4-1", "", "", "all"},
		{"worker", "claude-opus-4-1@work", "", "", "claude-opus-4-1@work"},
		{"explorer", "own", "./web/a/b.ts", "", "web"},
		{"worker", "", "web/a.ts db/a.sql", "", "sql"},
		{"worker", "", "web/a.ts web/b.ts db/a.sql", "", "web"},
		{"worker", "", "db/a.sql db/b.sql", "ui", "ui"},
		{"worker", "", "", "go ui", "gopher"},
		{"reviewer", "", "db/a.sql", "ui", "strict"},
		{"reviewer", "", "src/db/a.go", "go", "all"},
	} {
		if got := routes.Choose(Agent{Name: each.agent, Model: each.model}, strings.Fields(each.paths), strings.Fields(each.tags)); got.Model != each.want {
			t.Errorf("%+v got %+v", each, got)
		}
	}
	equal(t, routes.Choose(Agent{Name: "designer", Tags: []string{"ui"}}, nil, nil), "{ui tag:UI=ui}")
	equal(t, routes.Strays([]Agent{{Name: "explorer"}, {Name: "worker"}}), "[architect=inherit reviewer:/db/**=strict]")
}

func TestABadRouteIsRefused(t *testing.T) {
	for _, text := range []string{"explorer", "=model", "explorer=", "explorer=two words", "explorer=model@", "explorer=https://elsewhere.test", "a/[b:=model"} {
		for _, parse := range []func(string) (Route, error){ParseRole, ParseDomain, ParseAlias} {
			if route, err := parse(text); err == nil {
				t.Errorf("%q was read as %+v", text, route)
			}
		}
	}
	for _, text := range []string{"tag:=model", "worker:=model", "src/[a=model"} {
		if route, err := ParseDomain(text); err == nil {
			t.Errorf("%q was read as %+v", text, route)
		}
	}
}
