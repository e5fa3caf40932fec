package fuzzy

import (
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxLetters is how many letters fit in a word's bit sets.
const maxLetters = 63

// What a matched letter earns.
const (
	atStart        = 10 // of a file's or a folder's name
	afterLetter    = 9  // it follows the letter matched before it
	afterSeparator = 8
	atHump         = 7 // as B in fooBar
	atWordEnd      = 2 // for the last letter only
	inName         = 2
	sameCapital    = 1
)

// word is a part of a query between spaces. Bit i of a set stands for its letter i.
type word struct {
	letters []rune
	ascii   [utf8.RuneSelf]uint64
	others  []spelling
	needs   Letters
}

type spelling struct {
	char   rune
	places uint64
}

func newWord(letters []rune) *word {
	w := &word{letters: letters}
	for i, letter := range letters {
		w.accept(letter, i)
		// macOS may store й as и and a mark.
		if base, _ := utf8.DecodeRuneInString(norm.NFD.String(string(letter))); base != letter {
			w.accept(base, i)
		} else {
			w.needs |= LettersOf(string(letter))
		}
	}
	return w
}

// accept lets a character, in any case, stand for the letter at a place.
func (w *word) accept(char rune, place int) {
	for variant := unicode.SimpleFold(char); ; variant = unicode.SimpleFold(variant) {
		if variant < utf8.RuneSelf {
			w.ascii[variant] |= 1 << place
		} else {
			w.others = append(w.others, spelling{variant, 1 << place})
		}
		if variant == char {
			return
		}
	}
}

func (w *word) placesOf(char rune) (places uint64) {
	if char < utf8.RuneSelf {
		return w.ascii[char]
	}
	for _, other := range w.others {
		if other.char == char {
			places |= other.places
		}
	}
	return places
}

// endsIn reports whether text has the rest of the word, given a progress's reached. It is much quicker than scoring.
func (w *word) endsIn(text string, reached uint64) bool {
	for _, char := range text {
		reached |= (w.placesOf(char) & reached) << 1
	}
	return reached>>len(w.letters) != 0
}

type class uint8

const (
	slash class = iota
	separator
	lower
	upper
	digit
	caseless
)

var asciiClasses = func() (classes [utf8.RuneSelf]class) {
	for char := range classes {
		classes[char] = classify(rune(char))
	}
	return classes
}()

func classOf(char rune) class {
	if char < utf8.RuneSelf {
		return asciiClasses[char]
	}
	return classify(char)
}

func classify(char rune) class {
	switch {
	case char == '/':
		return slash
	case unicode.IsLower(char), unicode.IsMark(char):
		return lower
	case unicode.IsUpper(char):
		return upper
	case unicode.IsDigit(char):
		return digit
	case unicode.IsLetter(char):
		return caseless
	}
	return separator
}

// startBonus is what a character earns for beginning a word.
func startBonus(before, own class) int32 {
	switch {
	case before == slash:
		return atStart
	case before == separator:
		return afterSeparator
	case before != own && own > separator && (before != upper || own != lower):
		return atHump
	}
	return 0
}

// units is the length of text in UTF-16, by which the page counts.
func units(text string) (count int) {
	for _, char := range text {
		count += utf16.RuneLen(char)
	}
	return count
}
