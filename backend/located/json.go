package located

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

var jsonPlace = regexp.MustCompile(`(?s)^hujson: line (\d+), column \d+: (.*)$`)

// ParseJSON takes comments and trailing commas too.
func ParseJSON(file, text string) (Value, *Fault) {
	if strings.TrimSpace(text) == "" {
		return Value{File: file}, nil
	}
	if line := tooDeepAt(text); line > 0 {
		return Value{File: file}, tooDeep(file, line)
	}
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		line, cause := 0, err.Error()
		if parts := jsonPlace.FindStringSubmatch(cause); parts != nil {
			line, _ = strconv.Atoi(parts[1])
			cause = parts[2]
		}
		last := strings.Count(strings.TrimSpace(text), "\n") + 1
		return Value{File: file}, &Fault{File: file, Line: min(line, last), Message: fmt.Sprintf("Mend its JSON: %s.", cause)}
	}
	source := jsonSource{file: file}
	for offset := range len(text) {
		if text[offset] == '\n' {
			source.lineEnds = append(source.lineEnds, offset)
		}
	}
	return source.convert(root), nil
}

func tooDeep(file string, line int) *Fault {
	return &Fault{File: file, Line: line, Message: fmt.Sprintf("It is nested over %d levels deep. Flatten it.", maxDepth)}
}

// tooDeepAt returns the line at which nesting passes the limit, or 0. The parser has no limit of its own.
func tooDeepAt(text string) int {
	skipPast := func(from int, end string) int {
		if found := strings.Index(text[from:], end); found >= 0 {
			return from + found + len(end) - 1
		}
		return len(text)
	}
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case strings.HasPrefix(text[i:], "//"):
			i = skipPast(i+2, "\n")
		case strings.HasPrefix(text[i:], "/*"):
			i = skipPast(i+2, "*/")
		case c == ']' || c == '}':
			depth--
		case c == '[' || c == '{':
			if depth++; depth > maxDepth {
				return strings.Count(text[:i], "\n") + 1
			}
		}
	}
	return 0
}

type jsonSource struct {
	file     string
	lineEnds []int
}

func (s jsonSource) lineOf(value hujson.Value) int {
	before, _ := slices.BinarySearch(s.lineEnds, value.StartOffset)
	return before + 1
}

func (s jsonSource) convert(value hujson.Value) Value {
	converted := Value{File: s.file, Line: s.lineOf(value)}
	switch content := value.Value.(type) {
	case *hujson.Object:
		converted.Kind = Object
		for _, member := range content.Members {
			item := s.convert(member.Value)
			item.Name, item.Line = s.convert(member.Name).Text, s.lineOf(member.Name)
			converted.Items = append(converted.Items, item)
		}
	case *hujson.Array:
		converted.Kind = List
		for _, element := range content.Elements {
			converted.Items = append(converted.Items, s.convert(element))
		}
	case hujson.Literal:
		switch content.Kind() {
		case '"':
			converted.Kind, converted.Text = Text, content.String()
		case '0':
			converted.Kind, converted.Text = Number, string(content)
		case 't', 'f':
			converted.Kind, converted.Text = Boolean, string(content)
		}
	}
	return converted
}
