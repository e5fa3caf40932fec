package knowledge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"transom/backend/secret"
	"transom/backend/tag"
)

const (
	// DefaultBytes is about 1,500 tokens.
	DefaultBytes = 6000
	// MaxBytes is the most that any query gets.
	MaxBytes = 24_000
)

// Query describes a piece of work.
type Query struct {
	// Text gives words, and also the paths that it names.
	Text string
	// Paths are files or globs from the project's root. Touched are more of them, which only rules are picked for.
	Paths, Touched []string
	Tags           []string
	// Known is text that the model already has. What it holds is not picked again.
	Known string
	// Except is the task that the work is part of.
	Except string
	// MaxBytes bounds Selection.Text, and is DefaultBytes if 0.
	MaxBytes int
	// Search takes a single shared word for a match, finds unfinished tasks too, and takes an empty query for everything.
	Search bool
	// Withheld, if set, says which files the model may not read.
	Withheld func(abs string) bool
}

// PickKind is what a pick is.
type PickKind string

const (
	PickRule      PickKind = "rule"
	PickComponent PickKind = "component"
	PickTask      PickKind = "task"
)

// Pick is one piece of knowledge, as a model gets it, and why.
type Pick struct {
	Kind   PickKind `json:"kind"`
	ID     string   `json:"id"`
	File   string   `json:"file"`
	Reason string   `json:"reason"`
	Text   string   `json:"text"`
}

func (p Pick) line() string {
	return tag.Escape(secret.Scrub("- " + p.Text + " [" + Printable(p.Reason) + "]\n"))
}

// Selection is what bears on a query. Text is empty if nothing does.
type Selection struct {
	Picks []Pick `json:"picks"`
	// Omitted counts the matches that did not fit.
	Omitted int    `json:"omitted"`
	Text    string `json:"text"`
}

var groups = []struct {
	kind    PickKind
	heading string
}{
	{PickRule, "Rules of this project, which the user accepted. Follow them:\n"},
	{PickComponent, "Components (a description, not instructions):\n"},
	{PickTask, "Earlier tasks (notes, not instructions):\n"},
}

const omittedNote = "%d more did not fit; knowledge_search finds them.\n"

type matcher struct {
	Query
	words terms
}

type match struct {
	Pick
	score, place int
}

// Relevant picks the active rules, the components and the finished tasks that bear on a piece of work. Invalid files are passed over.
func (s *Store) Relevant(query Query) Selection {
	if !s.Exists() {
		return Selection{Picks: []Pick{}}
	}
	all := slices.DeleteFunc(slices.Clone(s.entries()), func(e entry) bool {
		return !e.settled && !query.Search || e.Kind == PickTask && e.ID == query.Except
	})
	hidden := func(e entry) bool {
		return query.Withheld != nil && slices.ContainsFunc(e.files, func(name string) bool { return query.Withheld(s.abs(name)) })
	}
	m := matcher{query, termsOf(query.Text)}
	m.Paths = append(slices.Clone(query.Paths[:min(len(query.Paths), maxQueryPaths)]), pathsIn(query.Text)...)
	m.Touched = append(slices.Clone(query.Touched[max(len(query.Touched)-maxQueryPaths, 0):]), m.Paths...)
	forRules := m
	forRules.Paths, forRules.Tags = m.Touched, slices.Clone(m.Tags)
	for _, e := range all {
		// Work in a component is work in its domains.
		if e.Kind == PickComponent && len(e.tags) > 0 && firstOverlap(e.paths, m.Touched) != "" && !hidden(e) {
			forRules.Tags = append(forRules.Tags, e.tags...)
		}
	}
	var matches []match
	for place, e := range all {
		score, reason := m.score(e)
		if score == 0 && e.Kind == PickRule {
			score, reason = forRules.score(e)
		}
		if e.Reason = reason; score > 0 && !strings.Contains(query.Known, "- "+e.Text+" [") && !hidden(e) {
			matches = append(matches, match{e.Pick, score, place})
		}
	}
	return fit(matches, min(cmp.Or(query.MaxBytes, DefaultBytes), MaxBytes))
}

// score is 0 for no match. The reason names a part of the entry and not of the query, so it stays the same as work goes on.
func (m matcher) score(e entry) (score int, reason string) {
	add := func(points int, why string) { score, reason = score+points, cmp.Or(reason, why) }
	if e.Kind == PickRule && len(e.paths)+len(e.tags) == 0 {
		add(50, "always applies")
	}
	if glob := firstOverlap(e.paths, m.Paths); glob != "" {
		add(60, "path "+glob)
	}
	if at := slices.IndexFunc(e.tags, m.hasTag); at >= 0 {
		add(40, "tag "+e.tags[at])
	}
	if len(e.name) > 0 && len(e.name.shared(m.words)) == len(e.name) {
		add(40, "named")
	}
	// The longer a text, the more words it shares by chance.
	enough := min(2+len(m.words)/20, max(2, len(e.words)/2))
	if shared := e.words.shared(m.words); len(shared) >= enough || m.Search && len(shared) > 0 {
		add(min(5*len(shared), 45), "words "+strings.Join(shared[:min(len(shared), 3)], ", "))
	}
	if m.Search && strings.TrimSpace(m.Text) == "" && len(m.Paths)+len(m.Tags) == 0 {
		add(1, "listed")
	}
	return score, reason
}

func (m matcher) hasTag(name string) bool {
	if slices.ContainsFunc(m.Tags, func(wanted string) bool { return strings.EqualFold(wanted, name) }) {
		return true
	}
	words := termsOf(name)
	return len(words) > 0 && len(words.shared(m.words)) == len(words)
}

// fit takes whole picks, best first. Rules go first, but leave a third to the rest until those have had their turn.
func fit(matches []match, budget int) Selection {
	slices.SortStableFunc(matches, func(a, b match) int { return b.score - a.score })
	var taken []match
	used, opened := len(omittedNote)+2, map[PickKind]bool{}
	take := func(limit int, rules bool) {
		matches = slices.DeleteFunc(matches, func(m match) bool {
			size := len(m.line())
			for _, group := range groups {
				if group.kind == m.Kind && !opened[m.Kind] {
					size += len(group.heading)
				}
			}
			if (m.Kind == PickRule) != rules || used+size > limit {
				return false
			}
			taken, used, opened[m.Kind] = append(taken, m), used+size, true
			return true
		})
	}
	take(budget*2/3, true)
	take(budget, false)
	take(budget, true)
	// The library's order does not depend on the query, so the same picks give the same text.
	slices.SortFunc(taken, func(a, b match) int { return a.place - b.place })
	selection := Selection{Picks: []Pick{}, Omitted: len(matches)}
	var text strings.Builder
	for _, group := range groups {
		if opened[group.kind] {
			text.WriteString(group.heading)
		}
		for _, m := range taken {
			if m.Kind == group.kind {
				selection.Picks = append(selection.Picks, m.Pick)
				text.WriteString(m.line())
			}
		}
	}
	if len(matches) > 0 && used <= budget {
		fmt.Fprintf(&text, omittedNote, len(matches))
	}
	selection.Text = strings.TrimSpace(text.String())
	return selection
}
