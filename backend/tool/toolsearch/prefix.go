package toolsearch

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/tag"
)

const (
	// groupBytes bounds the names of all groups in the prefix.
	groupBytes = 200
	// A tool is much used from this many successes on, if no more of its calls failed.
	leastSuccesses = 10
	// framingBytes is the most that an API puts around a tool's spec.
	framingBytes   = 35
	maxSchemaDepth = 4
)

// NamingGroups ends the description of search_tools with as many groups as fit.
func NamingGroups(search event.ToolSpec, groups []string) event.ToolSpec {
	var names []string
	for _, group := range groups {
		// A server's name is anybody's text.
		if name := strings.Join(queryWords(group), " "); name != "" && !slices.Contains(names, name) {
			names = append(names, shortened(name, 40))
		}
	}
	search.Description += " " + listWithin(names, groupBytes) + "."
	return search
}

// MuchUsed reports whether a tool has earned a place in the prefix.
func MuchUsed(use store.ToolUse) bool {
	return use.Calls-use.Failures >= max(leastSuccesses, use.Failures)
}

// Favourites chooses among much-used tools, best record first, those that fit in budget bytes of a request.
// They come in the order of their names, so that the same choice makes the same prefix.
func Favourites(specs []event.ToolSpec, use map[string]store.ToolUse, budget int) (chosen []event.ToolSpec) {
	byName := func(a, b event.ToolSpec) int { return cmp.Compare(a.Name, b.Name) }
	slices.SortFunc(specs, func(a, b event.ToolSpec) int { return cmp.Or(byRecord(use[a.Name], use[b.Name]), byName(a, b)) })
	for _, spec := range specs {
		spec, accepted := portable(spec)
		if encoded, _ := json.Marshal(spec); accepted && len(encoded)+framingBytes <= budget {
			chosen, budget = append(chosen, spec), budget-len(encoded)-framingBytes
		}
	}
	slices.SortFunc(chosen, byName)
	return chosen
}

var portableName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$`) })

// Portable returns the spec as a prefix may hold it, or none if it can't.
func Portable(spec event.ToolSpec) []event.ToolSpec {
	if spec, accepted := portable(spec); accepted {
		return []event.ToolSpec{spec}
	}
	return nil
}

// portable returns a spec in the subset of JSON Schema that every provider accepts, if it can be said in that.
func portable(spec event.ToolSpec) (_ event.ToolSpec, accepted bool) {
	var schema map[string]any
	if json.Unmarshal(spec.Parameters, &schema) != nil || schema["type"] != "object" || !portableName().MatchString(spec.Name) || !plain(spec.Description) {
		return spec, false
	}
	if schema["properties"] == nil {
		schema["properties"] = map[string]any{}
	}
	if !narrow(schema, 0) {
		return spec, false
	}
	spec.Parameters, _ = json.Marshal(schema) // it was JSON
	return spec, true
}

func plain(value any) bool {
	text, isText := value.(string)
	return isText && !tag.HasRaw(text)
}

// narrow drops the keywords that tell a model nothing, and is false if one is left that a provider may refuse.
func narrow(value any, depth int) bool {
	schema, _ := value.(map[string]any)
	kind, _ := schema["type"].(string)
	properties, _ := schema["properties"].(map[string]any)
	if depth > maxSchemaDepth || !slices.Contains([]string{"object", "array", "string", "number", "integer", "boolean"}, kind) ||
		kind == "array" && schema["items"] == nil || kind == "object" && depth > 0 && len(properties) == 0 {
		return false
	}
	for keyword := range schema {
		if slices.Contains([]string{"$schema", "title", "default", "examples"}, keyword) || keyword == "additionalProperties" && schema[keyword] == false {
			delete(schema, keyword)
		} else if !accepts(schema, keyword, depth) {
			return false
		}
	}
	return true
}

func accepts(schema map[string]any, keyword string, depth int) bool {
	value, kind := schema[keyword], schema["type"]
	list, isList := value.([]any)
	properties, _ := schema["properties"].(map[string]any)
	switch keyword {
	case "description":
		return plain(value)
	case "minimum", "maximum":
		_, isNumber := value.(float64)
		return isNumber
	case "enum":
		return kind == "string" && len(list) > 0 && !slices.ContainsFunc(list, func(choice any) bool { return !plain(choice) || choice == "" })
	case "required":
		return isList && !slices.ContainsFunc(list, func(name any) bool { return !plain(name) || properties[name.(string)] == nil })
	case "items":
		return kind == "array" && narrow(value, depth+1)
	case "properties":
		for name, property := range properties {
			if !portableName().MatchString(name) || !narrow(property, depth+1) {
				return false
			}
		}
		return kind == "object" && properties != nil
	}
	return keyword == "type"
}
