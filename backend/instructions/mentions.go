package instructions

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxMentions = 100

// mentions returns the names that follow an @ in Markdown, outside of code and comments.
func mentions(text string) (names []string) {
	if !strings.Contains(text, "@") {
		return nil
	}
	text = withoutFences(text)
	for at := 0; len(names) <= maxMentions; {
		next := strings.IndexAny(text[at:], "@`<")
		if next < 0 {
			break
		}
		at += next
		rest := text[at:]
		switch {
		case rest[0] == '`':
			at += codeSpanLength(rest)
		case strings.HasPrefix(rest, "<!--"):
			comment, _, _ := strings.Cut(rest, "-->")
			at += len(comment)
		case rest[0] == '@' && (at == 0 || beginsMention(text[at-1])):
			name, length := cutName(rest[1:])
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
			at += 1 + length
		default:
			at++
		}
	}
	return names
}

// beginsMention allows any non-ASCII character before the @, since Chinese and Japanese put no space there.
func beginsMention(previous byte) bool {
	return previous >= utf8.RuneSelf || strings.IndexByte(" \t\n([*\"':,>", previous) >= 0
}

// cutName reads a path, in which "\ " is a space and any other backslash a slash.
func cutName(text string) (name string, length int) {
	length = len(text)
	for i, char := range text {
		escaped := char == ' ' && i > 0 && text[i-1] == '\\'
		if !escaped && (unicode.IsSpace(char) || strings.ContainsRune("`\"<>()[]*,;|，。、；：！？（）「」“”", char)) {
			length = i
			break
		}
	}
	name, _, _ = strings.Cut(text[:length], "#")
	name = strings.ReplaceAll(strings.ReplaceAll(name, `\ `, " "), `\`, "/")
	return strings.TrimRight(name, ".:!?'"), length
}

// codeSpanLength measures a span up to the next run of as many backticks in its paragraph, or else the opening run.
func codeSpanLength(text string) int {
	opening := runLength(text)
	for at := opening; ; {
		next := strings.IndexByte(text[at:], '`')
		if next < 0 || strings.Contains(text[at:at+next], "\n\n") {
			return opening
		}
		closing := runLength(text[at+next:])
		if at += next + closing; closing == opening {
			return at
		}
	}
}

func runLength(text string) int { return len(text) - len(strings.TrimLeft(text, text[:1])) }

func withoutFences(text string) string {
	var prose strings.Builder
	fence := ""
	for line := range strings.Lines(text) {
		bare := strings.TrimSpace(strings.TrimLeft(line, " \t>-*+.0123456789"))
		switch {
		case fence != "":
			if strings.HasPrefix(bare, fence) && runLength(bare) == len(bare) {
				fence = ""
			}
		case strings.HasPrefix(bare, "~~~"), strings.HasPrefix(bare, "```") && !strings.Contains(bare[runLength(bare):], "`"):
			fence = bare[:runLength(bare)]
			prose.WriteString("\n")
		default:
			prose.WriteString(line)
		}
	}
	return prose.String()
}

// looksLikeInclude tells a path that deserves a note when it is missing from a decorator, a handle or an npm scope.
func looksLikeInclude(name string) bool {
	return strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") || strings.HasPrefix(name, "~/") ||
		slices.Contains([]string{".md", ".mdc", ".markdown", ".txt"}, strings.ToLower(path.Ext(name)))
}
