package skill

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"transom/backend/located"
)

const fence = "---"

// Markdown reads a text whose front matter is optional, as forgivingly as a skill's.
func Markdown(file, text string) (front located.Value, body string, fault *located.Fault) {
	header, body, fault := splitFrontMatter(file, text)
	if fault == nil {
		front, fault = parseFrontMatter(file, header)
	}
	return front, strings.TrimSpace(body), fault
}

// splitFrontMatter returns a header that begins at the file's first line, with blanks for its fence, so that lines keep their numbers.
func splitFrontMatter(file, text string) (header, body string, fault *located.Fault) {
	lines := strings.Split(text, "\n")
	isFence := func(line string) bool { return strings.TrimRightFunc(line, unicode.IsSpace) == fence }
	start := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if start < 0 || !isFence(lines[start]) {
		return "", text, nil
	}
	lines[start] = ""
	end := slices.IndexFunc(lines, isFence)
	if end < 0 {
		return "", "", &located.Fault{File: file, Line: start + 1, Message: "Its front matter never ends. Close it with a line of three dashes."}
	}
	// No-break spaces come with text that was copied from a page.
	return strings.ReplaceAll(strings.Join(lines[:end], "\n"), "\u00A0", " "), strings.Join(lines[end+1:], "\n"), nil
}

func parseFrontMatter(file, header string) (located.Value, *located.Fault) {
	front, fault := located.ParseYAML(file, 1, header)
	if fault != nil {
		mended, unclosed := forgive(header)
		if front, fault = located.ParseYAML(file, 1, mended); fault != nil && fault.Line+1 == unclosed {
			fault.Line = unclosed // the parser blames the line before an open bracket
		}
	}
	if fault == nil && front.Kind != located.Object && front.Kind != located.Absent {
		fault = front.Fault("Its front matter must be lines such as “description: What it does”.")
	}
	return front, fault
}

// forgive puts quotes around the values that were meant as text and that YAML refuses, such as one with a colon. It adds no line.
// Unclosed is the line of the first value whose quote or bracket never ends.
func forgive(header string) (text string, unclosed int) {
	lines := strings.Split(header, "\n")
	for i, line := range lines {
		indented := strings.TrimLeft(line, "\t")
		lines[i] = strings.Repeat("  ", len(line)-len(indented)) + indented
	}
	var mended []string
	for total := len(lines); len(lines) > 0; {
		end := 1
		for end < len(lines) && (strings.HasPrefix(lines[end], " ") || lines[end] == "") {
			end++
		}
		entry := strings.Join(lines[:end], "\n")
		key, value, found := strings.Cut(entry, ": ")
		if first, _, _ := strings.Cut(value, "\n"); found && !strings.Contains(key, "\n") && strings.TrimSpace(first) != "" {
			if !isWhole(value) {
				unclosed = cmp.Or(unclosed, total-len(lines)+1)
			} else if _, fault := located.ParseYAML("", 1, entry); fault != nil {
				text := strings.TrimRight(value, " \n")
				entry = key + ": '" + strings.ReplaceAll(strings.TrimLeft(text, " "), "'", "''") + "'" + value[len(text):]
			}
		}
		mended, lines = append(mended, entry), lines[end:]
	}
	return strings.Join(mended, "\n"), unclosed
}

// isWhole is false for a value that opens a quote or a bracket and never closes it, which is a slip and no text.
func isWhole(value string) bool {
	value = strings.TrimSpace(value)
	closing, opens := map[byte]string{'"': `"`, '\'': "'", '[': "]", '{': "}"}[value[0]]
	return !opens || strings.Contains(value[1:], closing)
}

// Entries reads a list, or a text whose items have commas or spaces between them, other than in parentheses.
func Entries(value located.Value) []string {
	if value.Kind == located.List {
		var items []string
		for _, item := range value.Items {
			items = append(items, item.Text)
		}
		// In [Bash(a, b)] YAML has cut one rule in two.
		value.Text = strings.Join(items, ", ")
	}
	depth := 0
	return strings.FieldsFunc(value.Text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		}
		return depth == 0 && (unicode.IsSpace(r) || strings.ContainsRune(`,[]"'`, r))
	})
}
