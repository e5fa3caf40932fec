package secret

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxLength is the most bytes of a text to redact, which is room for any private key.
const MaxLength = 64 << 10

// maxEscapes is how often a text can have been escaped over: a literal in code, in a command, in a call's arguments.
const maxEscapes = 4

// Matcher replaces secrets in text: as they are, with JSON's or a URL's escapes, with
// colour codes inside, and where a title or a preview has cut one short.
type Matcher struct {
	forms       []string
	placeholder string
	// fragment is the fewest bytes beside a cut that count as part of a secret.
	fragment int
}

// NewMatcher returns a matcher for a text that the user wants redacted. Its errors never quote the text.
func NewMatcher(text string) (*Matcher, error) {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	switch {
	case utf8.RuneCountInString(text) < MinLength:
		return nil, fmt.Errorf("The text has fewer than %d characters, so it could be in ordinary words too. Give the whole secret, or add what stands next to it.", MinLength)
	case len(text) > MaxLength:
		return nil, fmt.Errorf("The text is over %d KB. Give only the secret.", MaxLength>>10)
	case strings.Contains(HiddenKey, text) || strings.Contains(Redacted, text):
		return nil, errors.New("That is the placeholder of a secret that is gone already. Give the secret itself.")
	}
	return &Matcher{forms: formsOf(text), placeholder: Redacted, fragment: MinLength}, nil
}

func formsOf(text string) []string {
	forms := []string{text, url.QueryEscape(text), strings.Join(strings.Fields(text), " "), strings.ReplaceAll(text, "\n", "\r\n")}
	// A diff and a file's listing put something before each line, and a title has only the first.
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); utf8.RuneCountInString(line) >= MinLength {
			forms = append(forms, line)
		}
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

// span is the bytes of a text from start up to end.
type span struct{ start, end int }

// Text returns text with a placeholder for each secret, and how many those are.
func (m *Matcher) Text(text string) (replaced string, count int) {
	found := m.find(text, maxEscapes)
	if len(found) == 0 {
		return text, 0
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, secret := range found {
		if secret.start >= done {
			out.WriteString(text[done:secret.start])
			out.WriteString(m.placeholder)
			count++
		}
		done = max(done, secret.end)
	}
	out.WriteString(text[done:])
	return out.String(), count
}

// find returns spans in any order, which may overlap.
func (m *Matcher) find(text string, escapes int) (found []span) {
	if len(text) < MinLength {
		return nil
	}
	// Where Transom cuts a text, it puts an ellipsis or a line in brackets.
	cuts := slices.Concat(occurrences(text, "…"), occurrences(text, "\n["), occurrences(text, "]\n"))
	for _, form := range m.forms {
		found = append(found, occurrences(text, form)...)
		for _, cut := range cuts {
			found = append(found, m.fragments(text, form, cut)...)
		}
	}
	if escapes == 0 {
		return found
	}
	if plain := unescape(text); len(plain.shifts) > 0 {
		for _, secret := range m.find(plain.text, escapes-1) {
			found = append(found, plain.origin(secret))
		}
	}
	return found
}

func occurrences(text, part string) (found []span) {
	for from := 0; ; {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return found
		}
		from += at + len(part)
		found = append(found, span{from - len(part), from})
	}
}

// fragments finds form's beginning before a cut and its end after one, past the brackets of a note such as "[… Cut here. …]".
func (m *Matcher) fragments(text, form string, cut span) (found []span) {
	before, after := strings.TrimRight(text[:cut.start], " \n["), strings.TrimLeft(text[cut.end:], " \n]")
	if n := overlap(before, form, m.fragment); n > 0 {
		found = append(found, span{len(before) - n, len(before)})
	}
	if n := overlap(form, after, m.fragment); n > 0 {
		found = append(found, span{len(text) - len(after), len(text) - len(after) + n})
	}
	return found
}

// overlap is the length of the longest end of left with which right begins, or 0 if that is under least.
func overlap(left, right string, least int) int {
	for n := min(len(left), len(right)); n >= least; n-- {
		if left[len(left)-n] == right[0] && strings.HasSuffix(left, right[:n]) {
			return n
		}
	}
	return 0
}
