package mcpconfig

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"transom/backend/located"
)

// object is a part of a file that is being edited, in which all that is not edited keeps its bytes.
type object struct {
	*hujson.Object
	// indent is that of the line on which it opens, and step is what each level adds.
	indent, step string
}

func nameOf(member hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }

// indentIn returns the white space after the last line break, if there is one.
func indentIn(extra hujson.Extra) (string, bool) {
	at := bytes.LastIndexByte(extra, '\n')
	line := string(extra[at+1:])
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))], at >= 0
}

// memberIndent is false if the members share a line.
func (o object) memberIndent() (string, bool) {
	if len(o.Members) == 0 {
		return o.indent + o.step, true
	}
	return indentIn(o.Members[len(o.Members)-1].Name.BeforeExtra)
}

// children returns the members that are objects and have a name that fits.
func (o object) children(fits func(name string) bool) (found []object) {
	for _, member := range o.Members {
		if child, isObject := member.Value.Value.(*hujson.Object); isObject && fits(nameOf(member)) {
			indent, _ := indentIn(member.Name.BeforeExtra)
			found = append(found, object{child, cmp.Or(indent, o.indent), o.step})
		}
	}
	return found
}

// child returns the first of the children, which it adds under name if there is none.
func (o object) child(name string, fits func(string) bool) object {
	if len(o.children(fits)) == 0 {
		o.remove(fits) // a null
		o.add(located.Value{Name: name, Kind: located.Object})
	}
	return o.children(fits)[0]
}

// hasTrailingComma follows hujson, which marks one by what comes after the last value.
func (o object) hasTrailingComma() bool {
	return len(o.Members) > 0 && o.Members[len(o.Members)-1].Value.AfterExtra != nil
}

func (o object) add(value located.Value) {
	member := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(value.Name), BeforeExtra: hujson.Extra(" ")}}
	text := []byte(encode(value))
	if indent, ownLine := o.memberIndent(); ownLine {
		var indented bytes.Buffer
		_ = json.Indent(&indented, text, indent, o.step) // encode writes valid JSON
		text = indented.Bytes()
		// A comment after the last member stays on that member's line.
		member.Name.BeforeExtra, o.AfterExtra = hujson.Extra(comments(o.AfterExtra)+"\n"+indent), hujson.Extra("\n"+o.indent)
	}
	member.Value, _ = hujson.Parse(text)
	if member.Value.BeforeExtra = hujson.Extra(" "); o.hasTrailingComma() {
		member.Value.AfterExtra = hujson.Extra{}
	}
	o.Members = append(o.Members, member)
}

func comments(extra hujson.Extra) string { return strings.TrimRight(string(extra), " \t\r\n") }

// remove takes out the members whose name fits, and keeps the comments around them.
func (o object) remove(fits func(name string) bool) (removed bool) {
	for i, member := range slices.Backward(o.Members) {
		if !fits(nameOf(member)) {
			continue
		}
		trailing, next := o.hasTrailingComma(), &o.AfterExtra
		if i+1 < len(o.Members) {
			next = &o.Members[i+1].Name.BeforeExtra
		}
		keepBefore(next, member.Value.AfterExtra)
		keepBefore(next, member.Name.BeforeExtra)
		o.Members, removed = slices.Delete(o.Members, i, i+1), true
		switch {
		case len(o.Members) == 0:
			if comments(o.AfterExtra) == "" {
				o.AfterExtra = nil
			}
		case i < len(o.Members):
		case trailing:
			o.Members[i-1].Value.AfterExtra = append(hujson.Extra{}, o.Members[i-1].Value.AfterExtra...)
		default:
			keepBefore(next, o.Members[i-1].Value.AfterExtra)
			o.Members[i-1].Value.AfterExtra = nil
		}
	}
	return removed
}

func keepBefore(next *hujson.Extra, extra hujson.Extra) {
	kept := comments(extra)
	if kept != "" && !bytes.HasPrefix(*next, []byte("\n")) {
		kept += "\n" // it may be a comment that only a line break ends
	}
	*next = append(hujson.Extra(kept), *next...)
}

// encode writes a value as JSON on one line.
func encode(value located.Value) string {
	parts := make([]string, len(value.Items))
	for i, item := range value.Items {
		if parts[i] = encode(item); value.Kind == located.Object {
			parts[i] = string(hujson.String(item.Name)) + ": " + parts[i]
		}
	}
	switch value.Kind {
	case located.Object:
		return "{" + strings.Join(parts, ", ") + "}"
	case located.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case located.Text:
		return string(hujson.String(value.Text))
	}
	return cmp.Or(value.Text, "null")
}
