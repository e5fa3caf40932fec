package mcp

import (
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

const maxSchemaNodes = 5000

var (
	plainKeywords = strings.Fields(`type enum const required minimum maximum exclusiveMinimum exclusiveMaximum
		minLength maxLength pattern minItems maxItems uniqueItems minProperties maxProperties dependentRequired`)
	pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")
)

// compiler makes a schema that is safe to check against: it has no references, so nothing is fetched and no cycle is followed.
// What can't be checked here is left to the server, so a call that the real schema accepts is never refused.
type compiler struct {
	root any
	// open has the references that are being followed.
	open  []string
	nodes int
	// omitted counts the constraints that were left out.
	omitted int
}

func compile(schema map[string]any) *jsonschema.Resolved {
	resolved, err := (&compiler{root: schema}).schema(schema).Resolve(nil)
	if err != nil {
		resolved, _ = new(jsonschema.Schema).Resolve(nil)
	}
	return resolved
}

func (c *compiler) schema(node any) *jsonschema.Schema {
	out := new(jsonschema.Schema)
	object, isObject := node.(map[string]any)
	if c.nodes++; node == false {
		return &jsonschema.Schema{Not: out}
	} else if !isObject || c.nodes > maxSchemaNodes {
		c.omitted++
		return out
	}
	plain := map[string]any{}
	for _, keyword := range slices.Sorted(maps.Keys(object)) {
		if value := object[keyword]; slices.Contains(plainKeywords, keyword) && isUsable(keyword, value) {
			plain[keyword] = value
		} else if !isHandled(keyword) {
			c.omitted++
		}
	}
	_ = json.Unmarshal([]byte(toJSON(plain)), out)
	c.addMembers(out, object)
	c.addBranches(out, object)
	if object["nullable"] == true { // as OpenAPI writes it
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{out, {Type: "null"}}}
	}
	return out
}

func isHandled(keyword string) bool {
	return slices.Contains([]string{"title", "description", "default", "examples", "properties", "additionalProperties", "items", "allOf", "anyOf", "oneOf", "not", "$ref"}, keyword)
}

func isUsable(keyword string, value any) bool {
	var parsed jsonschema.Schema
	if json.Unmarshal([]byte(toJSON(map[string]any{keyword: value})), &parsed) != nil {
		return false
	}
	unknown := func(name string) bool {
		return !slices.Contains([]string{"", "string", "number", "integer", "boolean", "array", "object", "null"}, name)
	}
	_, err := regexp.Compile(parsed.Pattern)
	return err == nil && !slices.ContainsFunc(append(parsed.Types, parsed.Type), unknown)
}

func (c *compiler) addMembers(out *jsonschema.Schema, object map[string]any) {
	if properties, found := object["properties"].(map[string]any); found {
		out.Properties = map[string]*jsonschema.Schema{}
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			out.Properties[name] = c.schema(properties[name])
		}
	}
	if others := object["additionalProperties"]; others != nil && object["patternProperties"] == nil {
		out.AdditionalProperties = c.schema(others)
	}
	if items := object["items"]; items != nil && object["prefixItems"] == nil {
		out.Items = c.schema(items)
	}
}

func (c *compiler) addBranches(out *jsonschema.Schema, object map[string]any) {
	each := func(keyword string) (schemas []*jsonschema.Schema) {
		nodes, _ := object[keyword].([]any)
		for _, node := range nodes {
			schemas = append(schemas, c.schema(node))
		}
		return schemas
	}
	out.AllOf, out.AnyOf = each("allOf"), each("anyOf")
	// A branch that is looser than the real one would make oneOf and not stricter.
	before := c.omitted
	if out.OneOf = each("oneOf"); c.omitted > before {
		out.AllOf, out.OneOf = append(out.AllOf, &jsonschema.Schema{AnyOf: out.OneOf}), nil
	}
	if before = c.omitted; object["not"] != nil {
		if out.Not = c.schema(object["not"]); c.omitted > before {
			out.Not = nil
		}
	}
	if reference, found := object["$ref"].(string); found {
		out.AllOf = append(out.AllOf, c.follow(reference))
	}
}

func (c *compiler) follow(reference string) *jsonschema.Schema {
	pointer, err := url.PathUnescape(reference)
	steps := strings.Split(pointer, "/")
	if err != nil || steps[0] != "#" || slices.Contains(c.open, reference) {
		return c.schema(nil)
	}
	node := c.root
	for _, step := range steps[1:] {
		list, _ := node.([]any)
		object, _ := node.(map[string]any)
		node = object[pointerEscapes.Replace(step)]
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(list) {
			node = list[i]
		}
	}
	c.open = append(c.open, reference)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	return c.schema(node)
}
