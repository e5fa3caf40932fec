// Package patch finds where a search-and-replace edit belongs in a text. It
// forgives the slips that models make in copying, but never guesses between places.
package patch

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"transom/backend/diff"
	"transom/backend/textfile"
)

const (
	// maxDrift is how many lines a match may lie from StartLine.
	maxDrift = 10
	// maxPlaces bounds the work for a search such as "e".
	maxPlaces = 100_000
)

// Request asks to replace literal text.
type Request struct {
	Search, Replace string
	// StartLine, counted from 1, picks among several matches.
	StartLine int
	All       bool
}

// Plan is what a request comes to.
type Plan struct {
	Edits []diff.Edit
	// Tolerance says what was overlooked to find the match, and is empty for an exact one.
	Tolerance string
}

// place is a match: the bytes from start to end of the text, which begin on line.
type place struct{ start, end, line int }

// matcher is one way to look for the search text, and to fit the replacement to what it finds.
type matcher struct {
	tolerance string
	find      func(text, search string) []place
	adapt     func(text, found string, r Request) string
}

var matchers = []matcher{
	{"", findExact, func(_, _ string, r Request) string { return r.Replace }},
	{"the style of quotes", findIgnoringQuotes, adaptQuotes},
	{"indentation and trailing spaces", findIgnoringSpace, adaptIndentation},
}

// Locate plans a request against text with LF line ends.
func Locate(text string, r Request) (Plan, error) {
	r.Search, r.Replace = textfile.Normalize(r.Search), textfile.Normalize(r.Replace)
	switch r.Search {
	case "":
		return Plan{}, errors.New("search is empty; to insert, search for a neighbouring line and repeat it in replace")
	case r.Replace:
		return Plan{}, errors.New("search and replace are the same, so nothing would change")
	}
	if plan, found, err := match(text, r, false); found {
		return plan, err
	}
	if bare, numbered := withoutLineNumbers(r); numbered {
		if plan, found, err := match(text, bare, true); found {
			plan.Tolerance = strings.TrimSuffix("line numbers, "+plan.Tolerance, ", ")
			return plan, err
		}
		r = bare
	}
	return Plan{}, notFound(text, r)
}

// match tries the matchers in turn. A search whose numbers were stripped must begin
// a line, or a wrong "12: total" would fit the end of "13: total".
func match(text string, r Request, fromLineStart bool) (plan Plan, found bool, err error) {
	for _, m := range matchers {
		places := slices.DeleteFunc(m.find(text, r.Search), func(p place) bool {
			return fromLineStart && p.start > 0 && text[p.start-1] != '\n'
		})
		if len(places) == 0 {
			continue
		}
		if places, err = choose(places, r, m.tolerance); err != nil {
			return Plan{}, true, err
		}
		plan.Tolerance = m.tolerance
		for _, p := range places {
			plan.Edits = append(plan.Edits, diff.Edit{Start: p.start, End: p.end, New: m.adapt(text, text[p.start:p.end], r)})
		}
		return plan, true, nil
	}
	return Plan{}, false, nil
}

// findExact includes matches that overlap, since they too leave the place in doubt.
func findExact(text, search string) []place {
	var places []place
	for from, counted, line := 0, 0, 1; len(places) <= maxPlaces; {
		offset := strings.Index(text[from:], search)
		if offset < 0 {
			break
		}
		start := from + offset
		line += strings.Count(text[counted:start], "\n")
		places = append(places, place{start, start + len(search), line})
		from, counted = start+1, start
	}
	return places
}

func choose(places []place, r Request, tolerance string) ([]place, error) {
	switch {
	case len(places) == 1:
		return places, nil
	case len(places) > maxPlaces:
		return nil, fmt.Errorf("the search text occurs more than %d times; give more of the text around it", maxPlaces)
	case r.All && tolerance == "":
		return withoutOverlaps(places), nil
	}
	if r.StartLine > 0 {
		distance := func(p place) int { return max(p.line-r.StartLine, r.StartLine-p.line) }
		sorted := slices.SortedFunc(slices.Values(places), func(a, b place) int { return distance(a) - distance(b) })
		if nearest := distance(sorted[0]); nearest <= maxDrift && 2*nearest < distance(sorted[1]) {
			return sorted[:1], nil
		}
	}
	return nil, ambiguous(places, r, tolerance)
}

func withoutOverlaps(places []place) []place {
	kept := places[:1]
	for _, p := range places[1:] {
		if p.start >= kept[len(kept)-1].end {
			kept = append(kept, p)
		}
	}
	return kept
}

func ambiguous(places []place, r Request, tolerance string) error {
	const shown = 20
	var numbers []string
	for _, p := range places[:min(shown, len(places))] {
		numbers = append(numbers, strconv.Itoa(p.line))
	}
	lines := strings.Join(numbers, ", ")
	if len(places) > shown {
		lines += ", …"
	}
	if r.StartLine > 0 {
		lines += ", and start_line does not single one out"
	}
	if tolerance != "" {
		return fmt.Errorf("the search text has no exact match, and apart from %s it fits %d places, at lines %s. Copy it exactly, with more of the lines around it", tolerance, len(places), lines)
	}
	return fmt.Errorf("the search text occurs %d times, at lines %s. Add lines around it, give the start_line of the one you mean, or set all", len(places), lines)
}
