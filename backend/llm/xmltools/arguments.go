package xmltools

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

// read turns a call into JSON. One that can't be read has a Fault, which is the model's to mend.
func (c *callSpan) read(reply string) event.ToolCall {
	arguments, err := c.arguments(reply[max(c.body, c.start):c.end])
	if err != nil {
		return event.ToolCall{
			Name: cmp.Or(c.name, "unnamed"), Arguments: "{}",
			Fault: fmt.Sprintf("this call could not be read, because %v. Nothing was done. Write it again, with a tag for each parameter and every tag closed, as the system prompt shows", err),
		}
	}
	return event.ToolCall{Name: c.name, Arguments: arguments}
}

func (c *callSpan) arguments(body string) (string, error) {
	if c.ambiguous {
		return "", errors.New("a value holds the tags of a call, and its end is unclear (put such a value in " + cdataOpening + "…" + cdataClosing + ")")
	}
	body = c.unframe(body)
	isJSON := strings.HasPrefix(strings.TrimLeft(body, blank), "{")
	switch {
	case c.name == "" && isJSON:
		return c.fromEnvelope(body)
	case c.name == "":
		return "", errors.New("it does not begin with the tool's name in its tool_name tag")
	case isJSON:
		return mendJSON(body)
	}
	return reader{forgiving: c.final, wraps: c.name == "call_tool"}.object(body, c.tool)
}

// unframe strips the tags around the parameters, whichever of them are there.
func (c *callSpan) unframe(body string) string {
	text, wrapper := source{text: body}, "parameters"
	if m := text.markAfter(0); m.opens("parameters") || m.opens("arguments") && c.tool.field(m.name) == unknown {
		body, wrapper = body[m.end:], m.name
	}
	for stripped := map[string]bool{}; !stripped[wrapper]; {
		trimmed := source{text: strings.TrimRight(body, blank)}
		m := trimmed.mark(max(strings.LastIndexByte(trimmed.text, '<'), 0))
		if !m.closing || m.end != len(trimmed.text) || stripped[m.name] || !isFrame(m.name) && m.name != wrapper && m.name != c.opening {
			break
		}
		body, stripped[m.name] = body[:m.start], true
	}
	return body
}

// fromEnvelope reads a call that is all JSON, with the tool's name inside.
func (c *callSpan) fromEnvelope(body string) (string, error) {
	c.name, _ = c.tools.find(nameIn(gjson.Parse(body)))
	mended, err := mendJSON(body)
	if err != nil {
		return "", err
	}
	envelope := gjson.Parse(mended)
	arguments := cmp.Or(envelope.Get("arguments").String(), envelope.Get("parameters").String(), "{}")
	if c.name == "" || !gjson.Parse(arguments).IsObject() {
		return "", errors.New("it has no tool's name with an object of arguments")
	}
	return mendJSON(arguments)
}

func nameIn(envelope gjson.Result) string {
	return cmp.Or(envelope.Get("name").Str, envelope.Get("tool_name").Str)
}

// mendJSON escapes the line breaks and tabs that models leave in strings.
func mendJSON(text string) (string, error) {
	var out strings.Builder
	inString, escaped := false, false
	for _, c := range []byte(strings.Trim(text, blank)) {
		if inString && c < ' ' {
			fmt.Fprintf(&out, `\u%04x`, c)
			continue
		}
		inString, escaped = inString != (c == '"' && !escaped), c == '\\' && !escaped
		out.WriteByte(c)
	}
	if err := json.Unmarshal([]byte(out.String()), new(json.RawMessage)); err != nil {
		return "", fmt.Errorf("its JSON is not valid (%w)", err)
	}
	return out.String(), nil
}
