package filetool

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"transom/backend/textfile"
)

// What a model copies from its context may be Transom's rendering of a text, and not the text.

const ownTag = `(\s*/?\s*transom-(?:context|project|directory|notebook|hint|archive|instructions|git|changed|request|file|summary)\b)`

var (
	rawTag     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<` + ownTag) })
	escapedTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)&lt;` + ownTag) })

	errStub = errors.New("the new text is only a stub that stands for an earlier text in your history. " +
		"Give the real text: history_recall with the stub's id returns it")
)

func isStub(text string) bool {
	text, closed := strings.CutSuffix(strings.TrimSpace(text), "]")
	body, id, _ := strings.Cut(text, "history_recall id ")
	return closed && id != "" && strings.Trim(id, "0123456789") == "" && !strings.Contains(body, "]\n") &&
		(strings.HasPrefix(body, "[snipped:") || strings.HasPrefix(body, "[dropped:"))
}

// hasEscapes is quick, so that most edits need no expression.
func hasEscapes(text string) bool {
	return strings.Contains(text, "&lt;") && escapedTag().MatchString(text)
}

func unescape(text string) string { return escapedTag().ReplaceAllString(text, "<$1") }

// restoreEdit undoes the prompt's escaping of Transom's own tags, where file has them raw.
func restoreEdit(file string, edit patchEdit) patchEdit {
	if !hasEscapes(edit.Search) && !hasEscapes(edit.Replace) || !rawTag().MatchString(file) {
		return edit
	}
	// In a file with both forms, the search text tells which one is meant.
	if !hasEscapes(file) || !strings.Contains(file, edit.Search) && strings.Contains(file, unescape(edit.Search)) {
		edit.Search, edit.Replace = unescape(edit.Search), unescape(edit.Replace)
	}
	return edit
}

// restoreContent is restoreEdit for a whole file. Where that has both forms, each line that was there keeps its own.
func restoreContent(file, content string) string {
	if !hasEscapes(content) || !rawTag().MatchString(file) {
		return content
	}
	if !hasEscapes(file) {
		return unescape(content)
	}
	originals := map[string][]string{}
	for line := range textfile.Lines(file) {
		shown := rawTag().ReplaceAllString(line, "&lt;$1")
		originals[shown] = append(originals[shown], line)
	}
	lines := strings.Split(content, "\n")
	for i, line := range lines {
		if found := originals[line]; len(found) > 0 {
			lines[i], originals[line] = found[0], found[1:]
		}
	}
	return strings.Join(lines, "\n")
}
