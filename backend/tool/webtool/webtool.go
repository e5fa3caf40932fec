// Package webtool is web_fetch and web_search.
package webtool

import (
	"context"

	"transom/backend/permission"
	"transom/backend/tool"
	"transom/backend/web"
)

const group = "web"

// Options are what the tools need from the project.
type Options struct {
	Network web.Network
	Gate    *permission.Gate
	// Service is the session's search service. Its error says how to set one up.
	Service func(ctx context.Context, session string) (web.Service, error)
}

type tools struct {
	Options
	recent recent
}

// All returns the web tools.
func All(options Options) []tool.Tool {
	t := &tools{Options: options}
	return []tool.Tool{
		tool.Define("web_fetch", fetchDescription, t.prepareFetch).Parallel().Deferred(group, "url http download open read browse site link documentation internet"),
		tool.Define("web_search", searchDescription, t.prepareSearch).Parallel().Deferred(group, "internet online google look up find latest news"),
	}
}
