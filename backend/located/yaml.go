package located

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxYAMLValues bounds what aliases can multiply.
const maxYAMLValues = 20_000

var yamlPlace = regexp.MustCompile(`(?s)^line (\d+): (.*)$`)

// ParseYAML reads a text that begins at firstLine of its file.
func ParseYAML(file string, firstLine int, text string) (Value, *Fault) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
		if parts := yamlPlace.FindStringSubmatch(cause); parts != nil {
			line, _ = strconv.Atoi(parts[1])
			cause = parts[2]
		}
		return Value{File: file}, &Fault{File: file, Line: firstLine + line - 1, Message: fmt.Sprintf("Mend its YAML: %s.", cause)}
	}
	if len(document.Content) == 0 {
		return Value{File: file, Line: firstLine}, nil
	}
	source := yamlSource{file: file, linesBefore: firstLine - 1}
	root := source.convert(document.Content[0], 1)
	if source.fault != nil {
		return Value{File: file}, source.fault
	}
	return root, nil
}

type yamlSource struct {
	file                string
	linesBefore, values int
	fault               *Fault
}

func (s *yamlSource) convert(node *yaml.Node, depth int) Value {
	converted := Value{File: s.file, Line: s.linesBefore + node.Line}
	switch s.values++; {
	case s.fault != nil:
	case depth > maxDepth:
		s.fault = tooDeep(s.file, converted.Line)
	case s.values > maxYAMLValues:
		s.fault = converted.Fault("It has over %d values. Shorten it.", maxYAMLValues)
	case node.Kind == yaml.AliasNode:
		return s.convert(node.Alias, depth+1)
	case node.Kind == yaml.MappingNode:
		converted.Kind = Object
		for i := 0; i+1 < len(node.Content); i += 2 {
			item := s.convert(node.Content[i+1], depth+1)
			item.Name, item.Line = node.Content[i].Value, s.linesBefore+node.Content[i].Line
			converted.Items = append(converted.Items, item)
		}
	case node.Kind == yaml.SequenceNode:
		converted.Kind = List
		for _, element := range node.Content {
			converted.Items = append(converted.Items, s.convert(element, depth+1))
		}
	case node.Tag == "!!int" || node.Tag == "!!float":
		converted.Kind, converted.Text = Number, node.Value
	case node.Tag == "!!bool":
		converted.Kind, converted.Text = Boolean, node.Value
	case node.Tag != "!!null":
		converted.Kind, converted.Text = Text, node.Value
	}
	return converted
}
