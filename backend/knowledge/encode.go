package knowledge

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// node is JSON on its way to a file. A rewrite passes through it so that the user's comments and own members survive.
type node struct {
	name string
	// literal is a scalar as it is written, or the opening bracket.
	literal string
	items   []*node
	// before and closing are the comments ahead of it and of its closing bracket, with their white space.
	before, closing string
	// goType is nil for what Transom doesn't know.
	goType reflect.Type
	// header is set for the two members that open every file.
	header bool
}

// encode returns a file's text: one member a line, in the order of the Go type. Old is the valid text that it replaces, if any.
func encode(value any, schema, old string) string {
	root := nodeOf(reflect.ValueOf(value).Elem())
	root.items = slices.Insert(root.items, 0,
		&node{name: "$schema", literal: literalOf(schema), header: true}, &node{name: "version", literal: strconv.Itoa(Format), header: true})
	var after string
	if parsed, err := hujson.Parse([]byte(old + "\n")); err == nil {
		after, parsed.AfterExtra = comments(parsed.AfterExtra), nil
		root.inherit(parsedNode(parsed))
	}
	var out strings.Builder
	writeComments(&out, root.before, "")
	out.WriteString("\n")
	root.write(&out, "")
	writeComments(&out, after, "")
	return strings.TrimSpace(out.String()) + "\n"
}

// canonical is the same for equal values, however their files were laid out.
func canonical(value any) string {
	var out strings.Builder
	nodeOf(reflect.Indirect(reflect.ValueOf(value))).write(&out, "")
	return out.String()
}

// Preview is a rule or a component as its file would have it, for a diff.
func Preview(value any) string { return canonical(value) + "\n" }

func literalOf(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return "null" // a time outside the years 0 to 9999
	}
	return strings.TrimSpace(out.String())
}

func nodeOf(value reflect.Value) *node {
	value = reflect.Indirect(value)
	made := &node{goType: value.Type()}
	switch {
	case value.Kind() == reflect.Slice:
		made.literal = "["
		for i := range value.Len() {
			made.items = append(made.items, nodeOf(value.Index(i)))
		}
	case value.Kind() == reflect.Struct && value.Type() != timeType:
		made.literal = "{"
		for _, declared := range fieldsOf(value.Type()) {
			member := value.Field(declared.index)
			if empty := member.IsZero() || member.Kind() == reflect.Slice && member.Len() == 0; !empty || !declared.optional {
				item := nodeOf(member)
				item.name, made.items = declared.name, append(made.items, item)
			}
		}
	default:
		made.literal = literalOf(value.Interface())
	}
	return made
}

func comments(extras ...hujson.Extra) (text string) {
	for _, extra := range extras {
		if len(bytes.TrimSpace(extra)) > 0 {
			text += string(extra)
		}
	}
	return text
}

func parsedNode(value hujson.Value) *node {
	made := &node{before: comments(value.BeforeExtra, value.AfterExtra)}
	switch content := value.Value.(type) {
	case *hujson.Object:
		made.literal, made.closing = "{", comments(content.AfterExtra)
		for _, member := range content.Members {
			item := parsedNode(member.Value)
			item.name, item.before = member.Name.Value.(hujson.Literal).String(), comments(member.Name.BeforeExtra, member.Name.AfterExtra)+item.before
			made.items = append(made.items, item)
		}
	case *hujson.Array:
		made.literal, made.closing = "[", comments(content.AfterExtra)
		for _, element := range content.Elements {
			made.items = append(made.items, parsedNode(element))
		}
	case hujson.Literal:
		made.literal = string(content)
	}
	return made
}

func (n *node) member(name string) *node {
	if at := slices.IndexFunc(n.items, func(item *node) bool { return plain(item.name) == plain(name) }); at >= 0 {
		return n.items[at]
	}
	return nil
}

// inherit takes over the comments and the unknown members of the node that n replaces.
func (n *node) inherit(old *node) {
	n.before = old.before
	switch {
	case n.literal != old.literal:
	case n.literal == "[":
		n.closing = old.closing
		n.inheritItems(old.items)
	case n.literal == "{" && n.goType != nil:
		n.closing = old.closing
		for _, member := range old.items {
			_, known := fieldNamed(fieldsOf(n.goType), member.name)
			if heir := n.member(member.name); heir != nil && (known || heir.header) {
				heir.inherit(member)
			} else if known {
				n.closing = member.before + n.closing
			} else {
				n.items = append(n.items, member)
			}
		}
	}
}

// inheritItems pairs items by their first member, which is the id where there is one, and the rest by their place.
func (n *node) inheritItems(old []*node) {
	first := ""
	if len(n.items) > 0 && len(n.items[0].items) > 0 {
		first = n.items[0].items[0].name
	}
	key := func(item *node) string {
		if member := item.member(first); member != nil {
			return strings.ToLower(strings.Trim(member.literal, `"`))
		}
		return item.literal
	}
	places := map[string][]int{}
	for i, item := range old {
		places[key(item)] = append(places[key(item)], i)
	}
	var unpaired []int
	for i, item := range n.items {
		if found := places[key(item)]; len(found) > 0 {
			item.inherit(old[found[0]])
			old[found[0]], places[key(item)] = nil, found[1:]
		} else {
			unpaired = append(unpaired, i)
		}
	}
	for _, i := range unpaired {
		if i < len(old) && old[i] != nil {
			n.items[i].inherit(old[i])
		}
	}
}

// writeComments leaves a comment on the line before if that is where it was.
func writeComments(out *strings.Builder, text, indent string) {
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line != "" && i == 0 {
			out.WriteString(" " + line)
		} else if line != "" {
			out.WriteString("\n" + indent + line)
		}
	}
}

func (n *node) write(out *strings.Builder, indent string) {
	out.WriteString(n.literal)
	if n.literal != "[" && n.literal != "{" {
		return
	}
	inner := indent + "  "
	for i, item := range n.items {
		if i > 0 {
			out.WriteString(",")
		}
		writeComments(out, item.before, inner)
		out.WriteString("\n" + inner)
		if n.literal == "{" {
			out.WriteString(literalOf(item.name) + ": ")
		}
		item.write(out, inner)
	}
	writeComments(out, n.closing, inner)
	if len(n.items) > 0 || n.closing != "" {
		out.WriteString("\n" + indent)
	}
	out.WriteString(map[string]string{"[": "]", "{": "}"}[n.literal])
}
