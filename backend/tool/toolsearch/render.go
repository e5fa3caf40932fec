package toolsearch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"transom/backend/secret"
	"transom/backend/textfile"
	"transom/backend/tool"
)

const (
	maxDescriptionBytes = 2048
	maxNoteBytes        = 400
	// listBytes is for the names of the matches that are not shown.
	listBytes = 400
	heading   = "Run these with call_tool."
)

// render fits what was found in a result. A schema is shown whole or not at all.
func (s Stock) render(found findings, limits tool.Limits) (content string, shown []string) {
	notes := linesWithin(slices.Concat(found.notes, s.Absent), limits.ResultBytes/4)
	room := limits.ResultBytes - len(heading) - len(notes) - listBytes - 100
	parts := []string{heading}
	var servers []string
	var left []*tool.Tool
	for _, t := range found.tools {
		entry := describe(t, min(maxDescriptionBytes, limits.ResultBytes/4))
		if len(entry) > room && len(shown) == 0 {
			entry = describeLarge(t, room, limits.SpillDir)
		}
		if len(entry) > room {
			left = append(left, t)
			continue
		}
		parts, shown, room = append(parts, entry), append(shown, t.Spec.Name), room-len(entry)-2
		if server := Server(t); server != "" && !slices.Contains(servers, server) {
			servers = append(servers, server)
		}
	}
	if len(shown) == 0 {
		parts = nil
	}
	for _, server := range servers {
		if text := s.Instructions(server); text != "" && room > 300 {
			entry := fmt.Sprintf("The server %q says of its tools:\n> %s", server, indented(text, "> ", min(maxDescriptionBytes, room-200)))
			parts, room = append(parts, entry), room-len(entry)-2
		}
	}
	if left = append(left, found.others...); len(left) > 0 {
		parts = append(parts, `Also found; "select:NAME" shows one: `+listWithin(namesOf(left), listBytes)+".")
	}
	return strings.TrimSpace(strings.Join(append(parts, notes), "\n\n")), shown
}

func describe(t *tool.Tool, descriptionBytes int) string {
	return fmt.Sprintf("%s: %s\nArguments: %s", t.Spec.Name, indented(t.Spec.Description, "  ", descriptionBytes), t.Spec.Parameters)
}

// describeLarge gives up the description, and if that is not enough points to a file that has the schema.
func describeLarge(t *tool.Tool, room int, spillDir string) string {
	if entry := describe(t, maxNoteBytes/2); len(entry) <= room {
		return entry
	}
	var lines bytes.Buffer
	_ = json.Indent(&lines, t.Spec.Parameters, "", " ") // it was decoded as JSON
	spill := tool.NewSpill(spillDir)
	spill.Add(secret.Scrub(lines.String()))
	pointing := *t
	pointing.Spec.Parameters = []byte("too long to show here." + spill.Preview("", "", room/2))
	return describe(&pointing, maxNoteBytes)
}

// indented marks each further line of a server's text, so that none can pass for another entry.
func indented(text, margin string, limit int) string {
	lines := strings.FieldsFunc(textfile.Cut(text, 2*limit), func(r rune) bool { return strings.ContainsRune("\n\r\u0085\u2028\u2029", r) })
	return shortened(strings.TrimSpace(strings.Join(lines, "\n"+margin)), limit)
}

func shortened(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return textfile.Cut(text, limit) + "…"
}

func linesWithin(lines []string, limit int) string {
	var out strings.Builder
	for i, line := range lines {
		if line = shortened(strings.Join(strings.Fields(line), " "), max(maxNoteBytes, limit/len(lines))); i > 0 && out.Len()+len(line) > limit {
			fmt.Fprintf(&out, "(%d more like this)", len(lines)-i)
			break
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

// listWithin names as many as fit in limit bytes, and counts the rest.
func listWithin(names []string, limit int) string {
	var listed []string
	for _, name := range names {
		if limit -= len(name) + len(", "); limit < 0 {
			return strings.Join(append(listed, fmt.Sprintf("and %d more", len(names)-len(listed))), ", ")
		}
		listed = append(listed, name)
	}
	return strings.Join(listed, ", ")
}
