package recall

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// word is the smallest thing that a search finds: a part of an identifier,
// or one character of a script that is written without spaces.
type word struct {
	text    string // without case and accents
	at, end int    // where it lies in the source
	// whole is set on the first part of a camelCase identifier, to all its parts joined.
	whole    string
	unspaced bool
}

// split cuts text into words. SQLite's tokenizers know neither CJK nor identifiers.
func split(text string) (words []word) {
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		end := at + size
		switch {
		case isUnspaced(r):
			end += span(text[end:], isMark)
			words = append(words, word{text: fold(text[at:end]), at: at, end: end, unspaced: true})
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			end += span(text[end:], continuesWord)
			words = appendParts(words, text[at:end], at)
		}
		at = end
	}
	return words
}

// span is the length of the start of text whose characters all pass.
func span(text string, passes func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, passes))
}

// appendParts cuts parseHTTPHeader into parse, http and header.
func appendParts(words []word, identifier string, at int) []word {
	first, start := len(words), 0
	var previous rune
	for i, r := range identifier {
		if isMark(r) {
			continue
		}
		next, _ := utf8.DecodeRuneInString(identifier[i+utf8.RuneLen(r):])
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(previous) || unicode.IsLower(next)) {
			words = append(words, word{text: fold(identifier[start:i]), at: at + start, end: at + i})
			start = i
		}
		previous = r
	}
	words = append(words, word{text: fold(identifier[start:]), at: at + start, end: at + len(identifier)})
	if start > 0 {
		words[first].whole = fold(identifier)
	}
	return words
}

func continuesWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || isMark(r)) && !isUnspaced(r)
}

func isUnspaced(r rune) bool {
	return r >= utf8.RuneSelf && unicode.IsLetter(r) && (r == 'ー' || r == 'ｰ' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// isMark includes the rest of a decomposed Hangul syllable, and the voicing of half-width kana.
func isMark(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsMark(r) || 0x1160 <= r && r <= 0x11FF || r == 'ﾞ' || r == 'ﾟ')
}

// fold drops case, width and accents. The marks of other scripts stay, since they tell letters apart.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		if isAccent := 0x300 <= r && r <= 0x36F; isAccent || r == ' ' || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
}

// indexed is what the index holds of a text. Whole identifiers come last, so that they break no phrase.
func indexed(text string) string {
	var parts, wholes strings.Builder
	for _, w := range split(text) {
		parts.WriteString(w.text + " ")
		if w.whole != "" {
			wholes.WriteString(w.whole + " ")
		}
	}
	return parts.String() + wholes.String()
}
