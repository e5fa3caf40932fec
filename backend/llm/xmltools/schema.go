package xmltools

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

// schema is what a JSON Schema says about how to read and describe a value. The zero value is a value of unknown type.
type schema struct {
	name, kind, description string
	required                bool
	choices                 []string
	fields                  []*schema
	items                   *schema
}

var unknown = &schema{}

func readSchema(source gjson.Result) *schema {
	s := &schema{description: source.Get("description").Str}
	for _, kind := range source.Get("type").Array() {
		if s.kind == "" && kind.Str != "null" {
			s.kind = kind.Str
		}
	}
	for _, choice := range source.Get("enum").Array() {
		s.choices = append(s.choices, choice.String())
	}
	if items := source.Get("items"); items.IsObject() {
		s.items = readSchema(items)
	}
	required := source.Get("required").Array()
	source.Get("properties").ForEach(func(name, value gjson.Result) bool {
		field := readSchema(value)
		field.name, field.required = name.Str, slices.ContainsFunc(required, func(r gjson.Result) bool { return r.Str == name.Str })
		s.fields = append(s.fields, field)
		return true
	})
	return s
}

// field ignores case, and returns unknown if there is no such field.
func (s *schema) field(name string) *schema {
	found := unknown
	for _, field := range s.fields {
		if field.name == name || found == unknown && strings.EqualFold(field.name, name) {
			found = field
		}
	}
	return found
}

// toolbox has a field for each tool, which is the schema of its arguments.
type toolbox struct{ *schema }

func newToolbox(specs []event.ToolSpec) toolbox {
	tools := toolbox{&schema{}}
	for _, spec := range specs {
		tool := readSchema(gjson.ParseBytes(spec.Parameters))
		tool.name = spec.Name
		tools.fields = append(tools.fields, tool)
	}
	return tools
}

// find returns a tool's proper name, or that which the model gave with the unknown schema.
func (t toolbox) find(written string) (string, *schema) {
	name := strings.TrimPrefix(strings.Trim(written, blank+"\"'`"), "functions.")
	if tool := t.field(name); tool != unknown {
		return tool.name, tool
	}
	return name, unknown
}
