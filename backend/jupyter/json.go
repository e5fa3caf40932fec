package jupyter

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"transom/backend/diff"
)

// container is a JSON object or list, with the places of its parts in text.
type container struct {
	text string
	// open and close are at its brackets.
	open, close int
	items       []item
}

// item is a list's element, or an object's member from its name on.
type item struct {
	name           string
	start, nameEnd int
	value          gjson.Result
}

func (i item) end() int { return i.value.Index + len(i.value.Raw) }

func containerOf(text string, value gjson.Result) container {
	c := container{text: text, open: value.Index, close: value.Index + len(strings.TrimRight(value.Raw, " \t\r\n")) - 1}
	isObject := value.IsObject()
	if !isObject && !value.IsArray() {
		return c
	}
	value.ForEach(func(key, value gjson.Result) bool {
		if isObject {
			c.items = append(c.items, item{key.Str, key.Index, key.Index + len(key.Raw), value})
		} else {
			c.items = append(c.items, item{start: value.Index, value: value})
		}
		return true
	})
	return c
}

func parseContainer(text string) container { return containerOf(text, gjson.Parse(text)) }

// find takes the last member of a name, as Jupyter does. It returns -1 for none.
func (c container) find(name string) int {
	for i, member := range slices.Backward(c.items) {
		if member.name == name {
			return i
		}
	}
	return -1
}

func (c container) get(name string) gjson.Result {
	if at := c.find(name); at >= 0 {
		return c.items[at].value
	}
	return gjson.Result{}
}

func (c container) names() (names []string) {
	for _, member := range c.items {
		names = append(names, member.name)
	}
	return names
}

// layout is what stands before the first item, between two, and after the last.
type layout struct{ first, between, last string }

func (l layout) join(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return l.first + strings.Join(items, l.between) + l.last
}

// layout is the container's own, as far as it has items to show it.
func (c container) layout(usual layout) layout {
	if len(c.items) == 0 {
		return usual
	}
	own := layout{c.text[c.open+1 : c.items[0].start], usual.between, c.text[c.items[len(c.items)-1].end():c.close]}
	switch {
	case len(c.items) > 1:
		own.between = c.text[c.items[0].end():c.items[1].start]
	case strings.Contains(own.first, "\n"):
		own.between = "," + own.first
	case strings.Contains(usual.between, "\n"):
		own.between = ", "
	}
	return own
}

func (c container) insert(at int, raw string, usual layout) diff.Edit {
	own := c.layout(usual)
	switch {
	case len(c.items) == 0:
		return diff.Edit{Start: c.open + 1, End: c.close, New: own.join([]string{raw})}
	case at < len(c.items):
		return diff.Edit{Start: c.items[at].start, End: c.items[at].start, New: raw + own.between}
	}
	end := c.items[at-1].end()
	return diff.Edit{Start: end, End: end, New: own.between + raw}
}

func (c container) remove(at int) diff.Edit {
	switch {
	case len(c.items) == 1:
		return diff.Edit{Start: c.open + 1, End: c.close}
	case at+1 < len(c.items):
		return diff.Edit{Start: c.items[at].start, End: c.items[at+1].start}
	}
	return diff.Edit{Start: c.items[at-1].end(), End: c.items[at].end()}
}

func (c container) after(edit diff.Edit) container {
	return parseContainer(c.text[:edit.Start] + edit.New + c.text[edit.End:])
}

// quote writes a JSON string as Python does, with \u escapes for the characters that escaped picks.
func quote(text string, escaped func(rune) bool) string {
	out := []byte{'"'}
	for _, char := range text {
		switch short := strings.IndexRune("\"\\\n\r\t\b\f", char); {
		case short >= 0:
			out = append(out, '\\', `"\nrtbf`[short])
		case char < ' ' || escaped(char):
			for _, unit := range utf16.AppendRune(nil, char) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		default:
			out = append(out, string(char)...)
		}
	}
	return string(out) + `"`
}
