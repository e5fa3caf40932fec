package xmltools

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
)

const cdataOpening, cdataClosing = "<![CDATA[", "]]>"

// callTags are the names that models give the tag around a call.
var callTags = []string{"function_call", "tool_call", "invoke", "function"}

func isFrame(name string) bool {
	return name == "parameters" || name == "function_calls" || slices.Contains(callTags, name)
}

// callSpan is where a call lies in the reply. Its arguments are read at the reply's end, when that is sure.
type callSpan struct {
	// opening is the name of the first tag, and body the place after the tool's name.
	opening, name    string
	tools            toolbox
	tool             *schema
	start, body, end int
	// final is set for a call that runs to the reply's end, and ambiguous if it may have ended earlier.
	final, ambiguous bool
}

// beginsCall tells a call from a mention of its tags.
func (p *parser) beginsCall(m mark, ownLine bool) bool {
	switch {
	case m.closing:
		return false
	case m.name == "function_call" || m.name == "tool_call":
		next := p.skip(m.end, blank)
		return ownLine || m.label != "" || p.at(next) == '{' || namesTool(p.mark(next)) || !p.has(next+maxTagBytes) && !p.clean
	case m.name == "invoke" || m.name == "function":
		return p.tools.field(m.label) != unknown || m.label != "" && ownLine && p.markAfter(m.end).opens("parameter")
	case m.name == "tool_name":
		name, end := p.toolName(m)
		_, tool := p.tools.find(name)
		return ownLine && tool != unknown || p.markAfter(end).opens("parameters")
	}
	return ownLine && p.isToolAsTag(m)
}

func (p *parser) isToolAsTag(m mark) bool {
	tool := p.tools.field(m.name)
	if tool == unknown {
		return false
	}
	next := p.markAfter(m.end)
	return next.opens("parameters") || !next.closing && tool.field(next.name) != unknown
}

func namesTool(m mark) bool {
	return m.opens("tool_name") || m.opens("name") || m.label != "" && slices.Contains(callTags, m.name)
}

func (p *parser) toolName(opening mark) (name string, end int) {
	start := p.skip(opening.end, blank)
	end = p.seek(start, "<\n")
	if name = p.text[start:end]; p.markAfter(end).closes(opening.name) {
		end = p.markAfter(end).end
	}
	return name, end
}

func (p *parser) scanCall(opening mark) {
	c := &callSpan{opening: opening.name, start: opening.start, body: opening.end}
	naming := opening
	if opening.label == "" && slices.Contains(callTags, opening.name) {
		naming = p.markAfter(opening.end)
	}
	switch {
	case namesTool(naming) && naming.label != "":
		c.name, c.body = naming.label, naming.end
	case namesTool(naming):
		c.name, c.body = p.toolName(naming)
	case !naming.closing && p.tools.field(naming.name) != unknown:
		c.opening, c.name, c.body = naming.name, naming.name, naming.end
	}
	c.name, c.tool = p.tools.find(c.name)
	named := c.name != ""
	p.announce(c.name)
	if c.end = c.body; !opening.empty {
		p.findEnd(c)
	}
	if body := p.text[c.body:c.end]; !named && strings.HasPrefix(strings.TrimLeft(body, blank), "{") {
		name, _ := p.tools.find(nameIn(gjson.Parse(body)))
		p.announce(name)
	}
	p.addCall(c)
}

func (p *parser) announce(name string) {
	if p.show(); name != "" && p.madeUp == 0 {
		p.onDelta(event.DeltaCall, name)
	}
}

func (p *parser) addCall(c *callSpan) {
	p.show()
	c.tools = p.tools
	p.spans = append(p.spans, span{kind: event.DeltaCall, start: c.start, end: c.end, call: c})
	p.pos, p.lastCall = c.end, len(p.spans)
}

// findEnd counts the calls inside a value, so that a file about this very format can be written.
func (p *parser) findEnd(c *callSpan) {
	previous := mark{closing: true, end: c.body}
	depth, innerEnd, lastValueEnd := 0, 0, 0
	for m := p.nextMark(c.body); m.name != ""; previous, m = m, p.nextMark(p.pastCDATA(m, c.tool)) {
		between := p.text[previous.end:m.start]
		afterValue := previous.end == c.body || endsValue(previous, between)
		switch {
		case m.closing && c.endsWith(m.name) && afterValue && depth == 0:
			c.end = m.end
			return
		case m.closes("function_call") && afterValue:
			if depth--; innerEnd == 0 {
				innerEnd = m.end
			}
		case depth == 0 && followsCall(previous, between, m):
			c.end = previous.end
			return
		case m.opens("function_call") && p.markAfter(m.end).opens("tool_name"):
			depth++
		case m.closes("parameters") && afterValue && depth == 0:
			lastValueEnd = m.end
		}
	}
	if lastValueEnd == previous.end && p.clean {
		c.end = lastValueEnd // at most words follow
		return
	}
	c.end, c.final, c.ambiguous = len(p.text), true, innerEnd > 0 && !isBlank(p.text[innerEnd:])
}

// endsValue reports whether a tag and the text after it may be the last of a call's parameters.
func endsValue(m mark, after string) bool {
	if after = strings.TrimRight(after, blank); after == "" {
		return m.closing || m.empty || m.name == "parameters"
	}
	return m.name == "parameters" && strings.HasSuffix(after, "}")
}

func (c *callSpan) endsWith(name string) bool {
	return name == "function_call" || name == "tool_call" || name == c.opening && name != "tool_name"
}

// followsCall knows the next call or a result, where a call lacks its closing tag.
func followsCall(previous mark, between string, m mark) bool {
	return previous.closes("parameters") && isBlank(between) && !m.closing && (m.name == "function_call" || m.name == "tool_name" || slices.Contains(resultTags, m.name))
}

// pastCDATA returns the end of a CDATA section that begins a value, or else that of the tag.
func (p *parser) pastCDATA(m mark, tool *schema) int {
	isParameter := tool == unknown || isCode(nameOf(m)) || tool.field(nameOf(m)) != unknown
	if m.closing || !isParameter || p.noCDATAEnd {
		return m.end
	}
	at := p.skip(m.end, blank)
	if !p.startsWith(at, cdataOpening) {
		return m.end
	}
	for at = p.seek(at, "]"); p.has(at); at = p.seek(at+1, "]") {
		if p.startsWith(at, cdataClosing) && !p.startsWith(at+len(cdataClosing), cdataOpening) {
			return at + len(cdataClosing)
		}
	}
	p.noCDATAEnd = true
	return m.end
}

// extendCall takes the closing tags of a value and its call, where no call is open, to mean that the end found earlier was code.
func (p *parser) extendCall(value mark) bool {
	c := p.spans[p.lastCall-1].call
	if c.tool != unknown && c.tool.field(value.name) == unknown {
		return false
	}
	parameters := p.markAfter(value.end)
	if !parameters.closes("parameters") {
		return false
	}
	closing := p.markAfter(parameters.end)
	if !closing.closes("function_call") {
		return false
	}
	if p.madeUp >= p.lastCall {
		p.madeUp = 0
	}
	p.spans = p.spans[:p.lastCall]
	c.end, p.spans[p.lastCall-1].end, p.pos = closing.end, closing.end, closing.end
	return true
}
