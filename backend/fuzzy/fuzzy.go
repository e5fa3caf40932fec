// Package fuzzy ranks paths by how well they fit a few typed letters. The letters of each word must
// occur in order; a match in the file's name, at the starts of words or in one piece ranks higher.
package fuzzy

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"transom/backend/textfile"
)

const (
	maxQueryLength = 1024
	maxWords       = 16
	// nameTier lifts every path whose name holds a whole word above those whose name does not.
	nameTier = 1 << 20
)

// Letters is a rough set of a text's characters, which rules out most names without reading them.
type Letters uint64

// LettersOf ignores letter case.
func LettersOf(text string) (set Letters) {
	for _, char := range text {
		switch char = unicode.ToLower(unicode.ToUpper(char)); {
		case 'a' <= char && char <= 'z':
			set |= 1 << (char - 'a')
		case '0' <= char && char <= '9':
			set |= 1 << (26 + char - '0')
		default:
			set |= 1 << (36 + char%28)
		}
	}
	return set
}

// Matcher scores the names of one folder after another. It is for one goroutine.
type Matcher struct {
	terms []term
	needs Letters

	folder     string
	folderHas  Letters
	folderRead bool
}

type term struct {
	*word
	afterFolder, scratch progress
	nameScore            int32
}

// New prepares a query. Its words may come in any order, and \ stands for /.
func New(query string) *Matcher {
	m := &Matcher{}
	query = strings.ReplaceAll(norm.NFC.String(textfile.Cut(query, maxQueryLength)), `\`, "/")
	for field := range strings.FieldsSeq(query) {
		for letters := range slices.Chunk([]rune(strings.TrimPrefix(field, "./")), maxLetters) {
			if len(m.terms) < maxWords {
				m.add(newWord(letters))
			}
		}
	}
	return m
}

func (m *Matcher) add(w *word) {
	m.terms = append(m.terms, term{word: w, afterFolder: newProgress(w), scratch: newProgress(w)})
	m.needs |= w.needs
}

// Clone returns a matcher of the same query for another goroutine.
func (m *Matcher) Clone() *Matcher {
	clone := &Matcher{}
	for _, t := range m.terms {
		clone.add(t.word)
	}
	return clone
}

// Empty reports whether the query has no words, and so fits everything.
func (m *Matcher) Empty() bool { return len(m.terms) == 0 }

// Enter sets the folder of the names that follow. Its path ends in a slash, or is empty.
func (m *Matcher) Enter(folder string, has Letters) {
	m.folder, m.folderHas, m.folderRead = folder, has, false
}

// Score is 0 for a name that does not fit, and may be for one that would score below floor.
func (m *Matcher) Score(name string, has Letters, floor int32) int32 {
	if m.needs&^(has|m.folderHas) != 0 {
		return 0
	}
	total := int32(1)
	for i := range m.terms {
		t := &m.terms[i]
		if t.nameScore = 0; t.needs&^has == 0 && t.endsIn(name, 1) {
			t.scratch.reset()
			t.nameScore = t.scratch.read(t.word, name, 0, inName, nil)
		}
		if t.nameScore > 0 {
			total = (total | nameTier) + t.nameScore
		}
	}
	if total < nameTier && floor >= nameTier {
		return 0
	}
	for i := range m.terms {
		if t := &m.terms[i]; t.nameScore == 0 {
			if m.readFolder(); !t.endsIn(name, t.afterFolder.reached) {
				return 0
			}
			t.scratch.set(&t.afterFolder)
			total += t.scratch.read(t.word, name, len(m.folder), inName, nil)
		}
	}
	return total
}

func (m *Matcher) readFolder() {
	if m.folderRead {
		return
	}
	m.folderRead = true
	for i := range m.terms {
		t := &m.terms[i]
		t.afterFolder.reset()
		t.afterFolder.read(t.word, m.folder, 0, 0, nil)
	}
}

// ScorePath scores a path by itself.
func (m *Matcher) ScorePath(path string) int32 {
	folder, name := split(path)
	m.Enter(folder, LettersOf(folder))
	return m.Score(name, LettersOf(name), 0)
}

// FitsWell reports whether a path fits with its letters side by side or at the starts of words, rather than by chance.
func (m *Matcher) FitsWell(path string) bool {
	letters := 0
	for _, t := range m.terms {
		letters += len(t.letters)
	}
	score := m.ScorePath(path)
	byName := score >= nameTier || m.needs&LettersOf("/") != 0
	return byName && int(score&^nameTier) > letters*(atHump+inName)
}

// Matched returns the UTF-16 offsets of the query's letters in a path that fits.
func (m *Matcher) Matched(path string) []int {
	folder, name := split(path)
	offsets := []int{}
	for _, t := range m.terms {
		p, traced := newProgress(t.word), make([]trails, len(t.letters))
		if p.read(t.word, name, len(folder), inName, traced) == 0 {
			p.reset()
			p.read(t.word, folder, 0, 0, traced)
			p.read(t.word, name, len(folder), inName, traced)
		}
		for step := traced[len(traced)-1].best; step != nil; step = step.before {
			_, size := utf8.DecodeRuneInString(path[step.offset:])
			for at := units(path[:step.offset]); at < units(path[:step.offset+size]); at++ {
				offsets = append(offsets, at)
			}
		}
	}
	slices.Sort(offsets)
	return slices.Compact(offsets)
}

func split(path string) (folder, name string) {
	at := strings.LastIndexByte(path, '/') + 1
	return path[:at], path[at:]
}
