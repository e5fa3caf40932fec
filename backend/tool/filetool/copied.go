package filetool

import (
	"errors"
	"strings"

	"transom/backend/tag"
	"transom/backend/textfile"
)

// What a model copies from its context may be Transom's rendering of a text, and not the text.

var errStub = errors.New("the new text is only a stub that stands for an earlier text in your history. " +
	"Give the real text: history_recall with the stub's id returns it")

func isStub(text string) bool {
	text, closed := strings.CutSuffix(strings.TrimSpace(text), "]")
	body, id, _ := strings.Cut(text, "history_recall id ")
	return closed && id != "" && strings.Trim(id, "0123456789") == "" && !strings.Contains(body, "]\n") &&
		(strings.HasPrefix(body, "[snipped:") || strings.HasPrefix(body, "[dropped:"))
}

// restoreEdit undoes the prompt's escaping of Transom's own tags, where file has them raw.
func restoreEdit(file string, edit patchEdit) patchEdit {
	if !tag.HasEscaped(edit.Search) && !tag.HasEscaped(edit.Replace) || !tag.HasRaw(file) {
		return edit
	}
	// In a file with both forms, the search text tells which one is meant.
	if !tag.HasEscaped(file) || !strings.Contains(file, edit.Search) && strings.Contains(file, tag.Unescape(edit.Search)) {
		edit.Search, edit.Replace = tag.Unescape(edit.Search), tag.Unescape(edit.Replace)
	}
	return edit
}

// restoreContent is restoreEdit for a whole file. Where that has both forms, each line that was there keeps its own.
func restoreContent(file, content string) string {
	if !tag.HasEscaped(content) || !tag.HasRaw(file) {
		return content
	}
	if !tag.HasEscaped(file) {
		return tag.Unescape(content)
	}
	originals := map[string][]string{}
	for line := range textfile.Lines(file) {
		shown := tag.Escape(line)
		originals[shown] = append(originals[shown], line)
		if inXML := tag.EscapeCalls(shown); inXML != shown {
			originals[inXML] = append(originals[inXML], line)
		}
	}
	lines := strings.Split(content, "\n")
	for i, line := range lines {
		if found := originals[line]; len(found) > 0 {
			lines[i], originals[line] = found[0], found[1:]
		}
	}
	return strings.Join(lines, "\n")
}
