package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"
)

// checkArguments returns the arguments as they will be sent, or what is wrong with them.
func checkArguments(schema *jsonschema.Resolved, arguments string) (string, error) {
	value, err := decodeJSON(cmp.Or(strings.TrimSpace(arguments), "{}"))
	if err != nil {
		return "", fmt.Errorf("the arguments are not valid JSON (%w)", err)
	}
	if _, isObject := value.(map[string]any); !isObject {
		return "", errors.New("the arguments must be a JSON object")
	}
	if validate(schema, value) != nil {
		value = forgive(schema.Schema(), value)
	}
	return inOrder(value, gjson.Parse(arguments)), validate(schema, value)
}

// inOrder writes a value with its members in the order in which they were given, which in a sort or an index is their meaning.
func inOrder(value any, given gjson.Result) string {
	if given.Type == gjson.String { // it may have been forgiven
		given = gjson.Parse(given.Str)
	}
	var parts []string
	switch value := value.(type) {
	case map[string]any:
		members := map[string]gjson.Result{}
		for name, member := range given.ForEach {
			members[name.Str] = member
		}
		for _, name := range slices.SortedFunc(maps.Keys(value), func(a, b string) int { return members[a].Index - members[b].Index }) {
			parts = append(parts, toJSON(name)+":"+inOrder(value[name], members[name]))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case []any:
		items := append(given.Array(), make([]gjson.Result, len(value))...)
		for i, item := range value {
			parts = append(parts, inOrder(item, items[i]))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	return toJSON(value)
}

func validate(schema *jsonschema.Resolved, value any) error {
	// The validator takes a number that is kept as written for a string.
	var plain any
	if err := json.Unmarshal([]byte(toJSON(value)), &plain); err != nil {
		return fmt.Errorf("the arguments can't be read (%w)", err)
	}
	err := schema.Validate(plain)
	if err == nil {
		return nil
	}
	first, branches, _ := strings.Cut(err.Error(), "\n")
	name, text := faultOf(first)
	var faults []string
	for line := range strings.Lines(branches) {
		if at, fault := faultOf(strings.TrimSpace(line)); !strings.HasPrefix(fault, "anyOf:") {
			faults = append(faults, strings.TrimPrefix(at+": ", name+": ")+fault)
		}
	}
	if strings.HasPrefix(text, "anyOf:") && faults != nil {
		text = "none of its forms fits (" + strings.Join(faults, "; ") + ")"
	}
	if name != "" {
		return fmt.Errorf("the argument %q does not fit the schema: %s", name, oneLine(text, maxCauseBytes))
	}
	return fmt.Errorf("the arguments don't fit the schema: %s", oneLine(text, maxCauseBytes))
}

// faultOf takes a line of the validator's. Each level of the schema adds "validating PLACE: ", and the last says it all.
func faultOf(line string) (argument, fault string) {
	place := ""
	for strings.HasPrefix(line, "validating ") {
		place, line, _ = strings.Cut(strings.TrimPrefix(line, "validating "), ": ")
	}
	return argumentAt(place), line
}

// argumentAt makes edits[].path of /properties/edits/items/properties/path.
func argumentAt(place string) (name string) {
	for steps := strings.Split(place, "/"); len(steps) > 0; steps = steps[1:] {
		if steps[0] == "items" {
			name += "[]"
		} else if steps[0] == "properties" && len(steps) > 1 {
			name, steps = name+"."+pointerEscapes.Replace(steps[1]), steps[1:]
		}
	}
	return strings.TrimPrefix(name, ".")
}

// forgive mends the slips that models often make: a quoted number, boolean, list or object, and a null for what is left out.
func forgive(schema *jsonschema.Schema, value any) any {
	if text, quoted := value.(string); quoted && !takes(schema, "string") {
		if unquoted, err := decodeJSON(text); err == nil {
			value = unquoted
		}
	}
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			if property := part(schema, func(s *jsonschema.Schema) *jsonschema.Schema { return s.Properties[name] }); member == nil && !takes(property, "null") {
				delete(value, name)
			} else {
				value[name] = forgive(property, member)
			}
		}
	case []any:
		items := part(schema, func(s *jsonschema.Schema) *jsonschema.Schema { return s.Items })
		for i, item := range value {
			value[i] = forgive(items, item)
		}
	}
	return value
}

// takes reports whether a value of the type may fit.
func takes(schema *jsonschema.Schema, kind string) bool {
	fits := func(branch *jsonschema.Schema) bool { return takes(branch, kind) }
	choices := slices.Concat(schema.AnyOf, schema.OneOf)
	return (schema.Type == kind || slices.Contains(schema.Types, kind) || schema.Type == "" && schema.Types == nil) &&
		(choices == nil || slices.ContainsFunc(choices, fits)) &&
		!slices.ContainsFunc(schema.AllOf, func(branch *jsonschema.Schema) bool { return !fits(branch) })
}

// part returns what the schema, or any of its branches, says of a member.
func part(schema *jsonschema.Schema, member func(*jsonschema.Schema) *jsonschema.Schema) *jsonschema.Schema {
	found := new(jsonschema.Schema)
	for rest := []*jsonschema.Schema{schema}; len(rest) > 0; rest = slices.Concat(rest[1:], rest[0].AllOf, rest[0].AnyOf, rest[0].OneOf) {
		if own := member(rest[0]); own != nil {
			found.AnyOf = append(found.AnyOf, own)
		}
	}
	return found
}
