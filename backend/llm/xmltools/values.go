package xmltools

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const maxDepth = 8

// codeNames are the parameters that hold a file's text, where even a single line's white space counts.
var codeNames = []string{"content", "search", "replace", "patch", "input"}

func isCode(name string) bool { return slices.Contains(codeNames, strings.ToLower(name)) }

// reader turns tags into JSON by a schema.
type reader struct {
	// forgiving lets code lack its closing tag, as it may at the end of a reply.
	forgiving bool
	// wraps is set for call_tool, whose arguments are text by its schema, and another tool's object in truth.
	wraps bool
	depth int
}

func (r reader) object(text string, parent *schema) (string, error) {
	elements, err := split(text, parent, r.forgiving)
	if err != nil {
		return "", err
	}
	var names []string
	values := map[string][]string{}
	for _, e := range elements {
		field := parent.field(e.name)
		if e.name = cmp.Or(field.name, e.name); field == unknown && e.name == strings.ToUpper(e.name) {
			e.name = strings.ToLower(e.name)
		}
		value, err := r.value(e, field)
		switch earlier := values[e.name]; {
		case err != nil:
			return "", err
		case earlier == nil:
			names = append(names, e.name)
		case value[0] != '[' || earlier[0][0] != '[':
			return "", fmt.Errorf("<%s> is given twice", e.name)
		}
		values[e.name] = append(values[e.name], value)
	}
	for i, name := range names {
		names[i] = encodeJSON(name) + ":" + joinLists(values[name])
	}
	return "{" + strings.Join(names, ",") + "}", nil
}

// joinLists serves a model that repeats a list's tag for each entry.
func joinLists(values []string) string {
	if len(values) == 1 {
		return values[0]
	}
	for i, list := range values {
		values[i] = list[1 : len(list)-1]
	}
	return "[" + strings.Join(slices.DeleteFunc(values, isBlank), ",") + "]"
}

// value leaves as text what does not fit the schema, so that the tool says what it wanted.
func (r reader) value(e element, field *schema) (string, error) {
	if r.depth++; r.depth > maxDepth {
		return "", errors.New("its tags are nested too deeply")
	}
	text := e.text()
	trimmed, kind := strings.Trim(text, blank), field.kind
	switch wrapped := r.wraps && r.depth == 1 && e.name == "arguments"; {
	case wrapped && strings.HasPrefix(trimmed, "<"):
		return r.object(text, unknown)
	case wrapped:
		if mended, err := mendJSON(trimmed); err == nil {
			text = mended
		}
	case kind == "string":
	case kind == "":
		if looksLikeList(e.name, trimmed) {
			return r.list(e, unknown)
		}
	case kind == "array" && trimmed != "null" && !strings.HasPrefix(trimmed, "["):
		return r.list(e, cmp.Or(field.items, unknown))
	case kind == "object" && trimmed != "null" && !strings.HasPrefix(trimmed, "{"):
		return r.object(text, field)
	case kind == "array" || kind == "object":
		return mendJSON(trimmed)
	default:
		return scalar(trimmed), nil
	}
	return encodeJSON(text), nil
}

func scalar(text string) string {
	literal := cmp.Or(strings.ToLower(text), "null")
	if json.Valid([]byte(literal)) && !strings.ContainsAny(literal, `"[{`) {
		return literal
	}
	return encodeJSON(text)
}

// looksLikeList knows <paths><item>… and <paths><path>…, and takes other tags for text.
func looksLikeList(name, content string) bool {
	text := source{text: content}
	first := text.mark(0)
	return first.opens("item") || first.name != "" && !first.closing && first.name+"s" == name
}

func (r reader) list(list element, item *schema) (string, error) {
	text := source{text: list.text()}
	var entries []element
	switch first := text.markAfter(0); {
	case isBlank(text.text):
	case item.field(nameOf(first)) != unknown || first.name == "" && item.kind == "object": // one entry, with no tag of its own
		entries = []element{list}
	case first.name == "":
		for line := range strings.Lines(text.text) {
			if !isBlank(line) {
				entries = append(entries, element{content: strings.Trim(line, blank)})
			}
		}
	default:
		var err error
		if entries, err = split(text.text, unknown, r.forgiving); err != nil {
			return "", err
		}
	}
	values := make([]string, len(entries))
	for i, entry := range entries {
		var err error
		if values[i], err = r.value(entry, item); err != nil {
			return "", err
		}
	}
	return "[" + strings.Join(values, ",") + "]", nil
}

// text drops one line break after the opening tag, and keeps all else. See docs/xml-tools.md for the layout that it forgives.
func (e element) text() string {
	trimmed := strings.Trim(e.content, blank)
	if inner, opened := strings.CutPrefix(trimmed, cdataOpening); opened && strings.HasSuffix(inner, cdataClosing) {
		sections := strings.Split(strings.TrimSuffix(inner, cdataClosing), cdataClosing+cdataOpening)
		if !slices.ContainsFunc(sections, func(section string) bool { return strings.Contains(section, cdataClosing) }) {
			return cutLineBreak(strings.Join(sections, ""))
		}
	}
	isName := strings.Contains(e.content, "\n") || e.name == "path" || e.name == "name"
	if isName && !isCode(e.name) && !strings.Contains(trimmed, "\n") {
		return trimmed
	}
	text := cutLineBreak(e.content)
	if text != e.content && strings.HasSuffix(e.content, "\n"+e.indent) {
		return strings.TrimSuffix(text, e.indent)
	}
	return text
}

func cutLineBreak(text string) string {
	if rest, found := strings.CutPrefix(text, "\r\n"); found {
		return rest
	}
	return strings.TrimPrefix(text, "\n")
}
