package fuzzy

import (
	"math/bits"
	"unicode/utf8"
)

// progress is how well a word fits the text read so far. It can be copied, so the files of a folder share the reading of its path.
type progress struct {
	// reached has bit i if the letters before i have been found.
	reached uint64
	letters []fit
}

// fit has the best ways to match a word up to one of its letters. A score of 0 is no match.
type fit struct {
	best int32
	// last ends at the latest place where the letter occurs, and lastEnd is the offset after it.
	last, lastEnd int32
}

// trail lists the offsets of a match, from its end.
type trail struct {
	offset int
	before *trail
}

// trails are the matches behind the scores of a fit.
type trails struct{ best, last *trail }

func newProgress(w *word) progress { return progress{reached: 1, letters: make([]fit, len(w.letters))} }

func (p *progress) reset() {
	p.reached = 1
	clear(p.letters)
}

func (p *progress) set(other *progress) {
	p.reached = other.reached
	copy(p.letters, other.letters)
}

// read goes on through text, which is at an offset of the path, and returns the whole word's score.
// Each letter earns extra. With traced, it also notes where the letters are.
func (p *progress) read(w *word, text string, offset int, extra int32, traced []trails) int32 {
	final := len(p.letters) - 1
	previous := '/'
	for at, char := range text {
		before := previous
		previous = char
		places := w.placesOf(char) & p.reached
		if places == 0 {
			continue
		}
		p.reached |= places << 1
		own := classOf(char)
		bonus := startBonus(classOf(before), own)
		_, size := utf8.DecodeRuneInString(text[at:])
		// Later letters first, so that one character never stands for two.
		for places != 0 {
			i := bits.Len64(places) - 1
			places &^= 1 << i
			score, adjacent := bonus, false
			if i > 0 {
				score, adjacent = p.letters[i-1].next(int32(offset+at), bonus)
			}
			score += 1 + extra
			if own == upper && char == w.letters[i] {
				score += sameCapital
			}
			if i == final && endsWord(text[at+size:]) {
				score += atWordEnd
			}
			letter := &p.letters[i]
			if traced != nil {
				trace(traced, i, offset+at, adjacent, score > letter.best)
			}
			letter.best, letter.last, letter.lastEnd = max(letter.best, score), score, int32(offset+at+size)
		}
	}
	return p.letters[final].best
}

// next scores the following letter at an offset, and says whether that is as this one's neighbour.
func (f fit) next(offset, bonus int32) (score int32, adjacent bool) {
	if joined := f.last + max(bonus, afterLetter); f.lastEnd == offset && joined >= f.best+bonus {
		return joined, true
	}
	return f.best + bonus, false
}

func endsWord(rest string) bool {
	char, _ := utf8.DecodeRuneInString(rest)
	return rest == "" || classOf(char) != lower
}

func trace(traced []trails, letter, offset int, adjacent, best bool) {
	step := &trail{offset: offset}
	if adjacent {
		step.before = traced[letter-1].last
	} else if letter > 0 {
		step.before = traced[letter-1].best
	}
	if traced[letter].last = step; best {
		traced[letter].best = step
	}
}
