package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"transom/backend/config"
	"transom/backend/tool"
	"transom/backend/tool/webtool"
	"transom/backend/web"
)

func (e *Engine) webTools() []tool.Tool {
	return webtool.All(webtool.Options{Network: *cmp.Or(e.options.Network, new(web.System())), Gate: e.gate, Service: e.searchService})
}

func (e *Engine) searchService(ctx context.Context, id string) (service web.Service, err error) {
	values, err := e.settings(id)
	if err != nil {
		return service, err
	}
	service = web.Service{Name: config.WebSearch.In(values)}
	needed := config.SearxngURL.Definition
	switch service.Name {
	case "searxng":
		service.Address = config.SearxngURL.In(values)
	case "brave":
		needed = config.BraveKey.Definition
	case "tavily":
		needed = config.TavilyKey.Definition
	default:
		return service, errors.New("no search service is set. The user can choose SearXNG, Brave or Tavily under Web in Settings, or with `transom config set web.search NAME`. web_fetch works without one")
	}
	if needed.Kind == config.KindSecret {
		service.Key, err = values.ServiceKey(ctx, needed)
	}
	if err == nil && service.Address+service.Key == "" {
		err = fmt.Errorf("web.search is %s, but %s is not set. The user can give it under Web in Settings, or with `transom config set`", service.Name, needed.Key)
	}
	return service, err
}
