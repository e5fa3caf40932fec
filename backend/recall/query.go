package recall

import (
	"slices"
	"strings"
	"unicode/utf8"

	"transom/backend/store"
)

const (
	snippetBytes = 320
	// snippetLead is how much of a snippet comes before the match.
	snippetLead = 80
)

// query is what the model asked for, as phrases.
type query struct {
	text string
	// terms has the spellings of each thing between spaces, such as a word or a path.
	terms [][]store.Phrase
	// pieces has those, and their single words or, in a script without spaces, pairs of characters.
	pieces []store.Phrase
}

func parseQuery(text string) query {
	q := query{text: text}
	for term := range strings.FieldsSeq(text) {
		words := split(term)
		if len(words) == 0 {
			continue
		}
		q.terms = append(q.terms, spellings(words))
		q.pieces = append(q.pieces, spellings(words)...)
		for i := 0; i < len(words) && len(words) > 1; i++ {
			if !words[i].unspaced {
				q.pieces = append(q.pieces, store.Phrase{Words: []string{words[i].text}})
			} else if i+1 < len(words) {
				q.pieces = append(q.pieces, store.Phrase{Words: []string{words[i].text, words[i+1].text}})
			}
		}
	}
	return q
}

// spellings finds the words in a row, as a prefix, and joined. An exact match meets more of them, and so ranks higher.
func spellings(words []word) []store.Phrase {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	phrases, joined := []store.Phrase{{Words: texts}}, strings.Join(texts, "")
	if words[len(words)-1].unspaced || utf8.RuneCountInString(joined) < 2 {
		return phrases
	}
	phrases = append(phrases, store.Phrase{Words: texts, Prefix: true})
	if len(words) > 1 {
		phrases = append(phrases, store.Phrase{Words: []string{joined}, Prefix: true})
	}
	return phrases
}

// snippet is the place in text that holds the most of the query, on one line.
func (q query) snippet(text string) string { return q.excerpt(text, snippetLead, snippetBytes) }

func (q query) excerpt(text string, lead, size int) string {
	at := strings.Index(text, q.text)
	if len(q.terms) > 0 {
		at = q.densest(split(text), size-2*lead)
	}
	start := max(at-lead, 0)
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	if start > 0 {
		return "…" + oneLine(text[start:], size)
	}
	return oneLine(text, size)
}

// densest returns where the stretch with the most distinct pieces begins.
func (q query) densest(words []word, reach int) (at int) {
	latest := slices.Repeat([]int{-reach - 1}, len(q.pieces))
	best := 0
	for i, w := range words {
		score, first := 0, w.at
		for p, piece := range q.pieces {
			if beginsWith(words[i:], piece) {
				latest[p] = w.at
			}
			if latest[p] >= w.at-reach {
				score, first = score+1, min(first, latest[p])
			}
		}
		if score > best {
			best, at = score, first
		}
	}
	return at
}

func beginsWith(words []word, phrase store.Phrase) bool {
	last := len(phrase.Words) - 1
	fits := func(text string) bool {
		return text == phrase.Words[last] || phrase.Prefix && strings.HasPrefix(text, phrase.Words[last])
	}
	if last == 0 {
		return fits(words[0].text) || fits(words[0].whole)
	}
	return last < len(words) && fits(words[last].text) &&
		slices.EqualFunc(words[:last], phrase.Words[:last], func(w word, text string) bool { return w.text == text })
}
