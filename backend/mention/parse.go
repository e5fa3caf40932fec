// Package mention finds what a message names with @, and puts its content in the form that the model gets.
package mention

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	// IDLength is the length of an excerpt's id.
	IDLength = 8
	// A pasted log may hold any number of @, and each costs a look at the disk.
	maxLooks   = 500
	maxWritten = 1000
)

// Ref is a piece of a message that names an excerpt by its ID, a resource by its Server and URI, or else a Path.
type Ref struct {
	Written     string
	ID, Path    string
	Server, URI string
	// First and Last are the lines that it asks for, or 0.
	First, Last int
	// Missing marks a name that looks like a path, with nothing there.
	Missing bool
}

var (
	excerptForm = compiled(`^@\[[^\[\]\n]* #([0-9a-f]{8})\]`)
	quotedForm  = compiled(`^@"((?:[^"\n]|"")+)"(?::(\d{1,9})(?:[-–](\d{1,9}))?)?`)
	rangedForm  = compiled(`^(.+):(\d{1,9})(?:[-–](\d{1,9}))?$`)
	// code is a fenced block, closed or not, or a span.
	code = compiled("(?ms)^[ \t]*```[^`\n]*$.*?(?:^[ \t]*```+[ \t\r]*$|\\z)|`[^`\n]+`")
)

func compiled(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Token is the text by which a message names an excerpt.
func Token(label, id string) string {
	return "@[" + strings.NewReplacer("[", "(", "]", ")", "`", "'", "\n", " ").Replace(label) + " #" + id + "]"
}

// Parse returns each mention once. Where a name ends and punctuation begins is settled by what exists.
func Parse(text string, exists func(path string) bool) (refs []Ref) {
	if !strings.Contains(text, "@") {
		return nil
	}
	spans := code().FindAllStringIndex(text, -1)
	for at, looks := 0, 0; looks < maxLooks; at++ {
		next := strings.IndexByte(text[at:], '@')
		if next < 0 {
			break
		}
		for at += next; len(spans) > 0 && spans[0][1] <= at; {
			spans = spans[1:]
		}
		if len(spans) > 0 && spans[0][0] < at || !mayFollow(text[:at]) {
			continue
		}
		looks++
		if ref, found := parseOne(text[at:min(at+maxWritten, len(text))], exists); found {
			if at += len(ref.Written) - 1; !slices.Contains(refs, ref) {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

// mayFollow rules out an e-mail address. Chinese and Japanese put no space before a name.
func mayFollow(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return before == "" || unicode.IsSpace(last) || strings.ContainsRune(`([{,;"'*«“`, last) || isWide(last)
}

func isWide(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || 0x3000 <= r && r <= 0x303F || 0xFF00 <= r && r <= 0xFF65
}

func parseOne(text string, exists func(string) bool) (ref Ref, found bool) {
	if match := excerptForm().FindStringSubmatch(text); match != nil {
		return Ref{Written: match[0], ID: match[1]}, true
	}
	if match := quotedForm().FindStringSubmatch(text); match != nil {
		ref = ranged(match[0], strings.ReplaceAll(match[1], `""`, `"`), match[2], match[3])
		ref.Missing = !isName(ref.Path) || !exists(ref.Path)
		if resource, found := resourceNamed(ref.Written, ref.Path); found && ref.Missing {
			return resource, true
		}
		return ref, true
	}
	word := text[1:]
	if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		word = word[:end]
	}
	name := withoutProse(word)
	if resource, found := resourceNamed("@"+name, name); found && !exists(name) {
		return resource, true
	}
	for _, name := range readings(word) {
		if ref = (Ref{Written: "@" + name, Path: name}); exists(name) {
			return ref, true
		}
		if match := rangedForm().FindStringSubmatch(name); match != nil {
			if ref = ranged(ref.Written, match[1], match[2], match[3]); exists(ref.Path) {
				return ref, true
			}
		}
	}
	ref.Missing = true
	return ref, len(path.Ext(ref.Path)) > 1 || strings.HasSuffix(ref.Path, "/")
}

func ranged(written, name, first, last string) Ref {
	ref := Ref{Written: written, Path: name}
	if first != "" {
		from, _ := strconv.Atoi(first) // the pattern lets only digits through
		to := from
		if last != "" {
			to, _ = strconv.Atoi(last)
		}
		ref.First, ref.Last = max(min(from, to), 1), max(from, to, 1)
	}
	return ref
}

// readings returns the word, and its beginnings that end where prose could go on, the longest first.
func readings(word string) (names []string) {
	const most = 8
	previous := rune(0)
	for i, r := range word {
		following, _ := utf8.DecodeRuneInString(word[i+1:])
		// A dot or a colon before a letter or a digit is part of the name, or of its lines.
		inName := (r == '.' || r == ':') && !isWide(following) && (unicode.IsLetter(following) || unicode.IsDigit(following))
		ends := strings.ContainsRune(`.:,;!?)]}"'*»”’…—`, r) && !inName || isWide(r) && (!isWide(previous) && previous != '/' || unicode.IsPunct(r))
		if ends && isName(word[:i]) && len(names) < most {
			names = append(names, word[:i])
		}
		previous = r
	}
	if isName(word) {
		names = append(names, word)
	}
	slices.Reverse(names)
	return names
}

// isName rules out bare signs, and a network share, which Windows would connect to.
func isName(name string) bool {
	isShare := len(name) > 1 && strings.Trim(name[:2], `/\`) == ""
	return name == "./" || !isShare && strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
