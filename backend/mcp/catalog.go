package mcp

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// The lists that a server has.
const (
	toolList uint32 = 1 << iota
	promptList
	resourceList
	allLists = toolList | promptList | resourceList
)

const (
	maxItems = 10_000
	maxPages = 1000
	// sideListTimeout keeps a slow list of prompts or resources from holding back the tools.
	sideListTimeout = 10 * time.Second
)

// catalog is what a server offers. Its slices are replaced, and never written to.
type catalog struct {
	software, instructions string
	tools                  []offer
	prompts                []Prompt
	resources              []Resource
}

// read returns the catalog with some of its lists read anew. Only the list of tools can fail it.
func (s *server) read(ctx context.Context, c *connection, known catalog, lists uint32) (_ catalog, err error) {
	greeting := c.session.InitializeResult()
	if known.instructions = greeting.Instructions; greeting.ServerInfo != nil {
		known.software = oneLine(greeting.ServerInfo.Name+" "+greeting.ServerInfo.Version, maxProgressBytes)
	}
	has := cmp.Or(greeting.Capabilities, &sdk.ServerCapabilities{})
	side, cancel := context.WithTimeout(ctx, sideListTimeout)
	defer cancel()
	var reading sync.WaitGroup
	if lists&promptList != 0 && has.Prompts != nil {
		reading.Go(func() { known.prompts = s.listPrompts(side, c) })
	}
	if lists&resourceList != 0 && has.Resources != nil {
		reading.Go(func() { known.resources = s.listResources(side, c) })
	}
	if lists&toolList != 0 {
		var tools []*sdk.Tool
		tools, err = collect(ctx, c, "tools", c.session.ListTools,
			func(cursor string) *sdk.ListToolsParams { return &sdk.ListToolsParams{Cursor: cursor} },
			func(page *sdk.ListToolsResult) ([]*sdk.Tool, string) { return page.Tools, page.NextCursor },
			func(tool *sdk.Tool) string { return tool.Name })
		known.tools = s.offers(tools, has.Resources != nil)
	}
	reading.Wait()
	// Some servers have tools and don't say so, which is why all are asked.
	if err != nil && (has.Tools != nil || c.life.Err() != nil) {
		return known, fmt.Errorf("its tools could not be listed: %w", err)
	}
	return known, nil
}

// collect reads a list page by page. It keeps the first item of each name, and with an error returns what came before.
func collect[Params, Page, Item any](ctx context.Context, c *connection, what string, send func(context.Context, Params) (*Page, error),
	paramsAt func(cursor string) Params, open func(*Page) ([]*Item, string), nameOf func(*Item) string,
) (all []*Item, _ error) {
	cursors, names := map[string]bool{}, map[string]bool{"": true}
	for cursor := ""; ; {
		cursors[cursor] = true
		page, err := ask(ctx, c, startTimeout, send, paramsAt(cursor))
		if err != nil {
			c.log.note("Its %s could not be listed: %v.", what, err)
			return all, err
		}
		items, next := open(page)
		for _, item := range items {
			if item != nil && !names[nameOf(item)] {
				all, names[nameOf(item)] = append(all, item), true
			}
		}
		switch cursor = next; {
		case len(all) > maxItems || next != "" && (cursors[next] || len(cursors) == maxPages):
			all = all[:min(len(all), maxItems)]
			c.log.note("Its list of %s does not end, so the first %d are used.", what, len(all))
			return all, nil
		case next == "":
			return all, nil
		}
	}
}
