package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"transom/backend/event"
)

// Define makes a tool whose schema and argument checks both come from Args.
// A field is required unless its json tag says omitempty, and its jsonschema
// tag describes it to the model.
func Define[Args any](name, description string, prepare func(context.Context, Session, Args) (Action, error)) Tool {
	schema, err := jsonschema.For[Args](nil)
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", name, err))
	}
	simplify(schema)
	parameters, err := json.Marshal(schema)
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", name, err))
	}
	return Tool{
		Spec: event.ToolSpec{Name: name, Description: strings.TrimSpace(description), Parameters: parameters},
		Prepare: func(ctx context.Context, session Session, arguments string) (Action, error) {
			var args Args
			if err := decodeArguments(schema, arguments, &args); err != nil {
				return Action{}, fmt.Errorf("%w. Nothing was done; call %s again with corrected arguments", err, name)
			}
			return prepare(ctx, session, args)
		},
	}
}

// Parallel marks the tool as read-only.
func (t Tool) Parallel() Tool {
	t.ReadOnly = true
	return t
}

// Deferred keeps the tool out of the prefix. Hint has more words by which it may be sought.
func (t Tool) Deferred(group, hint string) Tool {
	t.Group, t.Hint = group, hint
	return t
}

// simplify leaves the subset of JSON Schema that every provider accepts.
func simplify(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	for _, name := range schema.Types {
		if name != "null" {
			schema.Type = name
		}
	}
	schema.Types, schema.AdditionalProperties = nil, nil
	for _, property := range schema.Properties {
		simplify(property)
	}
	simplify(schema.Items)
}
