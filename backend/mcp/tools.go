package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/event"
	"transom/backend/mcp/signin"
	"transom/backend/prompt"
	"transom/backend/textfile"
	"transom/backend/tool"
)

const (
	maxTitleBytes       = 120
	maxDescriptionBytes = 8 << 10
	maxSchemaBytes      = 128 << 10
	// A schema up to this size is repeated with an error in the arguments.
	smallSchemaBytes = 2000
)

// offer is a tool for the model, and its description for the user.
type offer struct {
	tool tool.Tool
	info ServerTool
	// added marks a tool that Transom adds to the server's own.
	added bool
}

func (s *server) offers(listed []*sdk.Tool, hasResources bool) (offers []offer) {
	var originals []string
	for _, each := range listed {
		originals = append(originals, each.Name)
	}
	if hasResources {
		originals = append(originals, listResourcesTool, readResourceTool)
	}
	names := namesFor(s.config.Name, originals)
	for i, each := range listed {
		if made := s.offer(each, names[i]); len(made.tool.Spec.Parameters) <= maxSchemaBytes {
			offers = append(offers, made)
		} else {
			s.log.note("The tool %q is left out, as its schema is over %d KB.", each.Name, maxSchemaBytes>>10)
		}
	}
	if hasResources {
		for _, added := range s.resourceTools(names[len(listed)], names[len(listed)+1]) {
			offers = append(offers, offer{tool: added, added: true})
		}
	}
	return offers
}

func (s *server) offer(listed *sdk.Tool, name string) offer {
	marks := cmp.Or(listed.Annotations, &sdk.ToolAnnotations{})
	info := ServerTool{
		Name: name, Original: oneLine(listed.Name, maxTitleBytes), Title: oneLine(cmp.Or(listed.Title, marks.Title), maxTitleBytes),
		Description: textfile.Shorten(strings.TrimSpace(listed.Description), maxDescriptionBytes),
		// The protocol gives destructiveHint no meaning for a tool that only reads.
		ReadOnly: marks.ReadOnlyHint, Destructive: !marks.ReadOnlyHint && marks.DestructiveHint != nil && *marks.DestructiveHint,
	}
	schema := map[string]any{"properties": map[string]any{}}
	if given, isObject := listed.InputSchema.(map[string]any); isObject {
		maps.Copy(schema, given)
	}
	schema["type"] = "object"
	delete(schema, "$schema")
	parameters := json.RawMessage(toJSON(schema))
	info.Tokens = prompt.EstimateTokens(name + info.Description + string(parameters))

	hint, _ := listed.Meta["anthropic/searchHint"].(string)
	if !strings.HasSuffix(name, listed.Name) {
		hint += " " + info.Original
	}
	c := &caller{manager: s.manager, server: s.config.Name, original: listed.Name, info: info, parameters: parameters}
	c.schema = sync.OnceValue(func() *jsonschema.Resolved {
		var schema map[string]any
		_ = json.Unmarshal(parameters, &schema)
		return compile(schema)
	})
	return offer{info: info, tool: tool.Tool{
		Spec:  event.ToolSpec{Name: name, Description: info.Description, Parameters: parameters},
		Group: s.config.Name, Hint: strings.TrimSpace(oneLine(info.Title+" "+s.config.Hint+" "+hint, maxLineBytes)), ReadOnly: info.ReadOnly, Prepare: c.prepare,
	}}
}

// caller calls one tool, over whatever connection its server has by then.
type caller struct {
	manager          *Manager
	server, original string
	info             ServerTool
	parameters       json.RawMessage
	schema           func() *jsonschema.Resolved
}

func (t *caller) prepare(_ context.Context, session tool.Session, arguments string) (tool.Action, error) {
	arguments, err := checkArguments(t.schema(), arguments)
	if err != nil {
		err = fmt.Errorf("%w. Nothing was done; call %s again with corrected arguments", err, t.info.Name)
		if len(t.parameters) <= smallSchemaBytes {
			err = fmt.Errorf("%w. Its schema is %s", err, t.parameters)
		}
		return tool.Action{}, err
	}
	return tool.Action{
		Intent: event.Intent{
			Effect: event.EffectCall, Summary: fmt.Sprintf("Call %s on %s", t.info.Original, t.server),
			Server: t.server, Arguments: arguments, Harmless: t.info.ReadOnly, Destructive: t.info.Destructive,
		},
		Run: func(ctx context.Context) (tool.Result, error) { return t.call(ctx, session, arguments) },
	}, nil
}

func (t *caller) call(ctx context.Context, session tool.Session, arguments string) (tool.Result, error) {
	s, c, err := t.manager.reach(ctx, t.server)
	if err != nil {
		return tool.Result{}, fmt.Errorf("the call was not sent, since %w", err)
	}
	token, remove := c.progress.add(session.Progress)
	defer remove()
	params := &sdk.CallToolParams{Name: t.original, Arguments: json.RawMessage(arguments)}
	params.SetProgressToken(token)
	answer, err := ask(ctx, c, s.timeout(), c.session.CallTool, params)
	const unsure = "The call may have taken effect, and was not sent again: check before you repeat it"
	switch {
	case errors.Is(context.Cause(c.life), signin.ErrNeeded) && err != nil:
		return tool.Result{}, fmt.Errorf("the call failed, since the MCP server %s needs the user to sign in", t.server)
	case errors.As(err, new(lost)):
		return tool.Result{}, fmt.Errorf("the MCP server %s was lost during the call: %w. %s", t.server, err, unsure)
	case errors.As(err, new(overdue)):
		return tool.Result{}, fmt.Errorf("the call to the MCP server %s was cancelled: %w. %s. The user can raise the timeout in the server's entry", t.server, err, unsure)
	case err != nil:
		return tool.Result{}, fmt.Errorf("the call to the MCP server %s failed: %w", t.server, err)
	}
	result := render(answer)
	result.Display.Summary = fmt.Sprintf("Called %s on %s", t.info.Original, t.server)
	return result, nil
}
