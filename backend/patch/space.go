package patch

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"transom/backend/diff"
)

// lineKey is what is left of a line once the slips of copying are set aside.
func lineKey(line string) string { return norm.NFC.String(straighten(strings.TrimSpace(line))) }

func lineKeys(text string) string {
	var keys strings.Builder
	keys.WriteByte('\n')
	for line := range strings.Lines(text) {
		keys.WriteString(lineKey(line))
		keys.WriteByte('\n')
	}
	return keys.String()
}

// findIgnoringSpace matches whole lines.
func findIgnoringSpace(text, search string) []place {
	if strings.TrimSpace(search) == "" {
		return nil
	}
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	wanted := lineKeys(search)
	height := strings.Count(wanted, "\n") - 1
	places := findExact(lineKeys(text), wanted)
	for i, p := range places {
		start, end := starts[p.line-1], starts[p.line-1+height]
		if !strings.HasSuffix(search, "\n") && text[end-1] == '\n' {
			end--
		}
		places[i].start, places[i].end = start, end
	}
	return places
}

// adaptIndentation keeps the file's own form of each line that the request
// leaves alone, and indents the other lines as the file does.
func adaptIndentation(text, found string, r Request) string {
	if gainedCurls(found, r.Search) {
		r.Search, r.Replace = straighten(r.Search), straighten(r.Replace)
	}
	if strings.HasSuffix(r.Search, "\n") && !strings.HasSuffix(found, "\n") {
		r.Search, r.Replace = strings.TrimSuffix(r.Search, "\n"), strings.TrimSuffix(r.Replace, "\n")
	}
	search, replace := strings.Split(r.Search, "\n"), strings.Split(r.Replace, "\n")
	shape := indenter{search: search, actual: strings.Split(found, "\n"), searchStep: indentStep(r.Search + "\n" + r.Replace), actualStep: indentStep(text)}
	var lines []string
	next := 0
	for _, change := range diff.Lines(search, replace) {
		lines = append(lines, shape.actual[next:change.OldStart]...)
		for i, line := range replace[change.NewStart:change.NewEnd] {
			lines = append(lines, shape.reindent(line, min(change.OldStart+i, max(change.OldStart, change.OldEnd-1))))
		}
		next = change.OldEnd
	}
	return strings.Join(append(lines, shape.actual[next:]...), "\n")
}

// indenter learns from the matched lines how the request's indentation maps to the file's.
type indenter struct {
	search, actual         []string
	searchStep, actualStep string
}

// reindent goes by the matched line nearest to near that is as deep as line, or else by the nearest of all.
func (s indenter) reindent(line string, near int) string {
	indent, body := cutIndent(line)
	if body == "" {
		return ""
	}
	from, to, best, faithful := "", "", -1, true
	for i, searched := range s.search {
		searchIndent, searchBody := cutIndent(searched)
		if searchBody == "" {
			continue
		}
		actualIndent, _ := cutIndent(s.actual[i])
		faithful = faithful && searchIndent == actualIndent
		score := len(s.search) - max(i-near, near-i)
		if searchIndent == indent {
			score += len(s.search) + 1
		}
		if score > best {
			from, to, best = searchIndent, actualIndent, score
		}
	}
	if faithful {
		return line
	}
	return s.shift(to, len(indent)-len(from)) + body
}

// shift deepens an indentation of the file by a width measured in the request.
func (s indenter) shift(indent string, width int) string {
	searchStep, actualStep := s.searchStep, s.actualStep
	if searchStep == "" {
		searchStep = strings.Repeat(" ", max(width, -width, 1))
	}
	if actualStep == "" {
		actualStep = searchStep
	}
	steps, rest := width/len(searchStep), width%len(searchStep)
	if width < 0 {
		return indent[:max(0, len(indent)+steps*len(actualStep))]
	}
	return indent + strings.Repeat(actualStep, steps) + strings.Repeat(" ", rest)
}

// indentStep returns the most common step by which a line is deeper than the one above, or "".
func indentStep(text string) string {
	steps := []string{"\t", "  ", "    ", "   ", "        "}
	counts := make([]int, len(steps))
	previous, started := "", false
	for line := range strings.Lines(text) {
		indent, body := cutIndent(line)
		if strings.TrimSpace(body) == "" {
			continue
		}
		if step, deeper := strings.CutPrefix(indent, previous); deeper && started && slices.Contains(steps, step) {
			counts[slices.Index(steps, step)]++
		}
		previous, started = indent, true
	}
	if most := slices.Max(counts); most > 0 {
		return steps[slices.Index(counts, most)]
	}
	return ""
}

func cutIndent(line string) (indent, body string) {
	body = strings.TrimLeft(line, " \t")
	return line[:len(line)-len(body)], body
}
