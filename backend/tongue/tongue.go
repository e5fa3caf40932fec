// Package tongue tells which human language a text is in. It would rather miss a fault than find one that is not there.
package tongue

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/abadojack/whatlanggo"

	"transom/backend/textfile"
)

const (
	// SampleBytes is how much of a text is read.
	SampleBytes = 4000
	// leastLetters is about a dozen words. Less is too often a name or a quotation.
	leastLetters = 60
	// An ideograph says about as much as this many letters.
	ideographWeight = 3
)

// Language is a human language. The zero value is none, and suits every text.
type Language struct {
	lang  whatlanggo.Lang
	known bool
	// vague is set if only its script is certain.
	vague bool
}

// byName has names and codes in lower case. It is made once, since the library builds a table for each code that it is asked for.
var byName = sync.OnceValue(func() map[string]whatlanggo.Lang {
	all := map[string]whatlanggo.Lang{"zh": whatlanggo.Cmn, "chinese": whatlanggo.Cmn}
	for lang, name := range whatlanggo.Langs {
		all[strings.ToLower(name)], all[lang.Iso6391()] = lang, lang
	}
	delete(all, "")
	return all
})

// english needs no table, and so costs a first request nothing.
var english = Language{lang: whatlanggo.Eng, known: true}

// Named takes an English name or a code, such as German, de or pt-BR.
func Named(name string) (Language, error) {
	if name == english.String() {
		return english, nil
	}
	plain, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "-")
	lang, known := byName()[plain]
	if !known {
		return Language{}, errors.New("Give a language's English name or its code, such as German or de.")
	}
	return Language{lang: lang, known: true}, nil
}

func (l Language) String() string {
	if l.lang == whatlanggo.Cmn {
		return "Chinese"
	}
	return whatlanggo.Langs[l.lang]
}

// Known reports whether it is a language at all.
func (l Language) Known() bool { return l.known }

// Of returns the language in which someone writes, if there is enough to tell. Terse notes fix only the script.
func Of(text string) Language {
	words, letters := prose(text)
	found := detect(words, nil)
	if found.Lang < 0 || letters < leastLetters && (found.Script == unicode.Latin || letters < leastLetters/5) {
		return Language{}
	}
	return Language{lang: found.Lang, known: true, vague: !found.IsReliable() || letters < leastLetters || mayBeJargon(words, found.Lang)}
}

// Suits is false only if the text's prose is clearly in another language.
func (l Language) Suits(text string) bool {
	words, letters := prose(text)
	if !l.known || letters < leastLetters {
		return true
	}
	return l.suits(words, detect(words, nil).Lang)
}

func (l Language) suits(words string, best whatlanggo.Lang) bool {
	switch {
	case best < 0 || best == l.lang:
		return true
	case detect(words, map[whatlanggo.Lang]bool{l.lang: true}).Lang != l.lang:
		return false // another script
	case l.vague || mayBeJargon(words, best):
		return true
	}
	// Among all languages, a near relative of the best would make it look doubtful.
	duel := detect(words, map[whatlanggo.Lang]bool{l.lang: true, best: true})
	return !duel.IsReliable()
}

// mayBeJargon doubts a language that shows no letter of its own, since a programmer's terse English reads as French or Latin.
func mayBeJargon(words string, found whatlanggo.Lang) bool {
	return found != whatlanggo.Eng && !strings.ContainsFunc(words, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
}

// Matches reports whether someone who writes this text may well be writing in this language.
func (l Language) Matches(text string) bool {
	words, letters := prose(text)
	if letters < leastLetters/5 || !l.known {
		return true
	}
	l.vague = letters < leastLetters
	return l.suits(words, detect(words, nil).Lang)
}

func detect(words string, among map[whatlanggo.Lang]bool) whatlanggo.Info {
	found := whatlanggo.DetectWithOptions(words, whatlanggo.Options{Whitelist: among})
	// Japanese may have more Han characters than kana, but Chinese has no kana.
	if found.Lang == whatlanggo.Cmn && strings.ContainsFunc(words, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }) {
		found.Lang = whatlanggo.Jpn
	}
	return found
}

var notProse = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?ms)```.*?(```|\\z)|`[^`\n]*`|^(>|    |\t)[^\n]*|\"[^\"\n]*\"|[“«「][^”»」\n]*[”»」]" +
		`|[!-~]*(\w[_/\\.=(:]\w|[a-z][A-Z]|\d)[!-~]*`)
})

// prose leaves out code, quotations, paths and identifiers, and Latin terms in a text of another script.
func prose(text string) (words string, letters int) {
	words = notProse().ReplaceAllString(textfile.Cut(text, SampleBytes), " ")
	var latin, other int
	for _, r := range words {
		switch {
		case unicode.Is(unicode.Latin, r):
			latin++
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			other += ideographWeight
		case unicode.IsLetter(r):
			other++
		}
	}
	if 2*other < latin {
		return words, latin
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Latin, r) {
			return ' '
		}
		return r
	}, words), other
}
