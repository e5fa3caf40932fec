package xmltools

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

// render writes a reply as the instruction asks the model to.
func (t toolbox) render(text string, calls []event.ToolCall) string {
	parts := []string{text}
	for _, call := range calls {
		parts = append(parts, t.renderCall(call))
	}
	return paragraphs(parts...)
}

// rendersAs reports whether the history would show a reply just as it was written.
func (t toolbox) rendersAs(read parsed) bool {
	return !slices.ContainsFunc(read.calls, func(call event.ToolCall) bool { return call.Fault != "" }) && t.render(read.text, read.calls) == read.written
}

// renderCall falls back on JSON for the few arguments that would not read back the same from tags.
func (t toolbox) renderCall(call event.ToolCall) string {
	frame := func(parameters string) string {
		return "<function_call>\n<tool_name>" + call.Name + "</tool_name>\n<parameters>\n" + parameters + "</parameters>\n</function_call>"
	}
	var tags strings.Builder
	writeMembers(&tags, gjson.Parse(call.Arguments), 0)
	written := frame(tags.String())
	// Twice, since a call must also leave the next one readable, whatever that holds.
	if again := parse(t, written+"\n"+written+cdataClosing).calls; len(again) == 2 && again[0] == again[1] && again[0].Fault == "" && sameJSON(again[0].Arguments, call.Arguments) {
		return written
	}
	return frame(strings.ReplaceAll(call.Arguments, "<", `\u003c`) + "\n")
}

func writeMembers(out *strings.Builder, parent gjson.Result, depth int) {
	parent.ForEach(func(key, value gjson.Result) bool {
		name := key.Str
		if parent.IsArray() {
			name = "item"
		}
		out.WriteString("<" + name + ">")
		switch {
		case value.Type == gjson.JSON && depth < maxDepth:
			out.WriteString("\n")
			writeMembers(out, value, depth+1)
		case value.Type != gjson.String:
			out.WriteString(value.Raw)
		case strings.Contains(value.Str, "\n"):
			out.WriteString("\n" + value.Str)
		default:
			out.WriteString(value.Str)
		}
		out.WriteString("</" + name + ">\n")
		return true
	})
}

func sameJSON(a, b string) bool {
	var first, second any
	return json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil && reflect.DeepEqual(first, second)
}
