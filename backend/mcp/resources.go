package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/event"
	"transom/backend/tool"
)

// The tools that Transom adds to a server with resources. Their spaces let the server's own tools keep such names.
const (
	listResourcesTool = "list resources"
	readResourceTool  = "read resource"
)

func (s *server) listResources(ctx context.Context, c *connection) (all []Resource) {
	add := func(uri, name, description, mediaType string, template bool) {
		all = append(all, Resource{
			Server: s.config.Name, URI: uri, Template: template,
			Name: oneLine(name, maxTitleBytes), Description: oneLine(description, maxCauseBytes), MediaType: oneLine(mediaType, maxTitleBytes),
		})
	}
	resources, _ := collect(ctx, c, "resources", c.session.ListResources,
		func(cursor string) *sdk.ListResourcesParams { return &sdk.ListResourcesParams{Cursor: cursor} },
		func(page *sdk.ListResourcesResult) ([]*sdk.Resource, string) { return page.Resources, page.NextCursor },
		func(r *sdk.Resource) string { return r.URI })
	for _, r := range resources {
		add(r.URI, cmp.Or(r.Title, r.Name), r.Description, r.MIMEType, false)
	}
	templates, _ := collect(ctx, c, "resource templates", c.session.ListResourceTemplates,
		func(cursor string) *sdk.ListResourceTemplatesParams {
			return &sdk.ListResourceTemplatesParams{Cursor: cursor}
		},
		func(page *sdk.ListResourceTemplatesResult) ([]*sdk.ResourceTemplate, string) {
			return page.ResourceTemplates, page.NextCursor
		},
		func(r *sdk.ResourceTemplate) string { return r.URITemplate })
	for _, r := range templates {
		add(r.URITemplate, cmp.Or(r.Title, r.Name), r.Description, r.MIMEType, true)
	}
	return all
}

// Resources returns the resources and templates that are known now.
func (m *Manager) Resources() []Resource {
	return gather(m, func(s *server) []Resource { return s.catalog.resources })
}

// Read returns a resource, once its server is ready.
func (m *Manager) Read(ctx context.Context, server, uri string) (contents []Content, _ error) {
	s, c, err := m.reach(ctx, server)
	if err != nil {
		return nil, err
	}
	result, err := ask(ctx, c, s.timeout(), c.session.ReadResource, &sdk.ReadResourceParams{URI: uri})
	if err != nil {
		return nil, fmt.Errorf("the MCP server %s could not read %s: %w", server, uri, err)
	}
	for _, part := range result.Contents {
		if part != nil {
			contents = append(contents, contentOf(part))
		}
	}
	return contents, nil
}

func contentOf(part *sdk.ResourceContents) Content {
	return Content{URI: part.URI, MediaType: part.MIMEType, Text: part.Text, Blob: part.Blob}
}

func (s *server) resourceTools(listName, readName string) []tool.Tool {
	m, server := s.manager, s.config.Name
	action := func(order, done, what string, args any, run func(context.Context, *rendering) error) tool.Action {
		return tool.Action{
			Intent: event.Intent{Effect: event.EffectCall, Summary: order + what + " on " + server, Server: server, Arguments: toJSON(args), Harmless: true},
			Run: func(ctx context.Context) (tool.Result, error) {
				var out rendering
				err := run(ctx, &out)
				result := out.result()
				result.Display.Summary = done + what + " on " + server
				return result, err
			},
		}
	}
	type readArgs struct {
		URI string `json:"uri" jsonschema:"The resource's URI, or a template with its parts filled in"`
	}
	list := tool.Define(listName, "Lists the resources and URI templates of the MCP server "+server+".", func(_ context.Context, _ tool.Session, args struct{}) (tool.Action, error) {
		return action("List ", "Listed ", "the resources", args, func(ctx context.Context, out *rendering) error {
			s, c, err := m.reach(ctx, server)
			if err != nil {
				return err
			}
			ctx, cancel := context.WithTimeout(ctx, s.timeout())
			defer cancel()
			for _, r := range s.listResources(ctx, c) {
				out.add(describe(r.URI, r.Name, r.MediaType, r.Description))
			}
			return context.Cause(ctx)
		}), nil
	})
	read := tool.Define(readName, "Reads a resource of the MCP server "+server+".", func(_ context.Context, _ tool.Session, args readArgs) (tool.Action, error) {
		return action("Read ", "Read ", oneLine(args.URI, maxTitleBytes), args, func(ctx context.Context, out *rendering) error {
			contents, err := m.Read(ctx, server, args.URI)
			for _, content := range contents {
				out.addResource(content)
			}
			return err
		}), nil
	})
	return []tool.Tool{list.Parallel().Deferred(server, s.config.Hint), read.Parallel().Deferred(server, s.config.Hint)}
}

func describe(uri string, details ...string) string {
	parts := []string{oneLine(uri, maxLineBytes)}
	for _, detail := range details {
		if detail != "" {
			parts = append(parts, oneLine(detail, maxCauseBytes))
		}
	}
	return strings.Join(parts, " | ")
}
