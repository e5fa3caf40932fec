package textfile

import "strings"

// Fenced returns text as a Markdown code block that it can't close.
func Fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}
