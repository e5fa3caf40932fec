package recall

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/store"
)

// A snippet in a list of sessions is shorter than the model's.
const rowLead, rowBytes = 30, 160

// SnippetPart is a stretch of plain text, which either matches the query or lies between matches.
type SnippetPart struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}

// Found is a session that a search found. Event is 0 if only its title matches.
type Found struct {
	store.Match
	Snippet []SnippetPart
}

// IndexProject adds what the index lacks of a project's sessions. One that can't be read holds up no other.
func IndexProject(ctx context.Context, db *store.Store, dir string) error {
	sessions, err := db.Unindexed(dir)
	for _, session := range sessions {
		if failure := (history{db, session}).index(ctx); errors.Is(failure, store.ErrNoSearch) || ctx.Err() != nil {
			return failure
		}
	}
	return err
}

// SearchSessions returns up to limit of a project's listed sessions that match a text, those with a matching title first.
func SearchSessions(db *store.Store, dir string, listed []store.SessionInfo, text string, limit int) (found []Found, err error) {
	q := parseQuery(strings.TrimSpace(text))
	var matches []store.Match
	switch {
	case len(q.text) > maxQueryBytes:
		return nil, fmt.Errorf("The search is over %d bytes long. Give a few distinctive words.", maxQueryBytes)
	case q.text == "":
		return nil, nil
	case len(q.terms) == 0:
		matches, err = db.ScanSessions(dir, q.text, limit)
	default:
		matches, err = db.MatchSessions(dir, q.terms, limit)
	}
	if err != nil {
		return nil, err
	}
	var titled []store.Match
	for _, session := range listed {
		if len(titled) == limit || !q.isIn(session.Title) {
			continue
		}
		match := store.Match{Session: session.ID}
		if i := slices.IndexFunc(matches, func(m store.Match) bool { return m.Session == session.ID }); i >= 0 {
			match = matches[i]
			matches = slices.Delete(matches, i, i+1)
		}
		titled = append(titled, match)
	}
	matches = append(titled, matches...)
	for _, match := range matches[:min(len(matches), limit)] {
		e, err := db.Event(match.Event)
		if err != nil {
			return nil, err
		}
		_, text := describe(e.Data)
		found = append(found, Found{match, q.marked(q.excerpt(text, rowLead, rowBytes))})
	}
	return found, nil
}

// isIn reports whether a text holds all of the query.
func (q query) isIn(text string) bool {
	if len(q.terms) == 0 {
		return strings.Contains(text, q.text)
	}
	words := split(text)
	return !slices.ContainsFunc(q.terms, func(term []store.Phrase) bool {
		for i := range words {
			if covered(words[i:], term) > 0 {
				return false
			}
		}
		return true
	})
}

// covered is how many of the first words one of the phrases covers.
func covered(words []word, phrases []store.Phrase) (count int) {
	for _, phrase := range phrases {
		if beginsWith(words, phrase) {
			count = max(count, len(phrase.Words))
		}
	}
	return count
}

// marked cuts a line where its matches begin and end.
func (q query) marked(line string) []SnippetPart {
	parts, done := []SnippetPart{}, 0
	add := func(until int, match bool) {
		if until > done {
			parts, done = append(parts, SnippetPart{Text: line[done:until], Match: match}), until
		}
	}
	if at := strings.Index(line, q.text); at >= 0 && len(q.terms) == 0 {
		add(at, false)
		add(at+len(q.text), true)
	}
	words, phrases := split(line), slices.Concat(q.terms...)
	for i, w := range words {
		if count := covered(words[i:], phrases); count > 0 {
			add(w.at, false)
			add(words[i+count-1].end, true)
		}
	}
	add(len(line), false)
	return parts
}
