package patch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// HunkError says which hunk, counted from 1, does not fit. Its message holds nothing of the text.
type HunkError struct {
	Number int
	Err    error
}

func (e *HunkError) Error() string {
	if _, missing := errors.AsType[*NotFoundError](e.Err); missing {
		return fmt.Sprintf("the lines that hunk %d keeps and removes were not found", e.Number)
	}
	return fmt.Sprintf("hunk %d %v", e.Number, e.Err)
}

func (e *HunkError) Unwrap() error { return e.Err }

// fit is where a hunk's old lines are, counted from 0.
type fit struct {
	start, end int
	loose      bool
	// rivals are the later places that would do as well, unless the next hunk comes first.
	rivals []int
}

// splice is a hunk without the lines that it keeps at its ends, which it may share with its neighbours.
type splice struct {
	start, end, number int
	lines              []string
}

// Apply returns text, which has LF line ends, with the hunks applied, and whether any matched only apart from indentation or quotes.
func Apply(ctx context.Context, text string, hunks []Hunk) (after string, loose bool, err error) {
	unended := text != "" && !strings.HasSuffix(text, "\n")
	if unended {
		text += "\n"
	}
	s := sheet{text: text, padded: "\n" + text, lines: slices.Collect(strings.Lines(text)), keys: sync.OnceValue(func() string { return lineKeys(text) })}
	fits, cursor := make([]fit, len(hunks)), 0
	for i, hunk := range hunks {
		if err := ctx.Err(); err != nil {
			return "", false, err
		}
		if fits[i], err = s.locate(hunk, cursor); err != nil {
			return "", false, &HunkError{i + 1, err}
		}
		cursor, loose = fits[i].end, loose || fits[i].loose
	}
	var splices []splice
	for i, f := range fits {
		if i+1 < len(fits) && fits[i+1].start >= f.end {
			f.rivals = slices.DeleteFunc(f.rivals, func(start int) bool { return start+f.end-f.start > fits[i+1].start })
		}
		if len(f.rivals) > 0 {
			return "", false, &HunkError{i + 1, inDoubt(append([]int{f.start}, f.rivals...))}
		}
		if hunks[i].Old != hunks[i].New {
			splices = append(splices, s.splice(hunks[i], f, i+1))
		}
	}
	if after, err = s.join(splices); unended {
		after = strings.TrimSuffix(after, "\n")
	}
	return after, loose, err
}

// sheet is a text whose every line is ended.
type sheet struct {
	text, padded string
	lines        []string
	keys         func() string
}

// locate looks below the hunk before, and then, since models also write hunks out of order, anywhere.
func (s sheet) locate(hunk Hunk, cursor int) (fit, error) {
	anchor := s.anchor(hunk.Anchors, cursor)
	anchored := anchor >= 0
	if !anchored {
		anchor = s.anchor(hunk.Anchors, 0)
	}
	height := strings.Count(hunk.Old, "\n")
	switch {
	case height > 0:
	case len(hunk.Anchors) == 0 || hunk.AtEnd:
		return fit{start: len(s.lines), end: len(s.lines)}, nil
	case anchor >= 0:
		return fit{start: anchor + 1, end: anchor + 1}, nil
	default:
		return fit{}, errors.New("names a line after @@ that was not found. Give the lines around the new ones, each after a space")
	}
	// The anchor may be among the hunk's own lines.
	top := anchor - height + 1
	for _, from := range []int{max(top, cursor), top} {
		for _, loose := range []bool{false, true} {
			starts := slices.DeleteFunc(s.find(hunk.Old, loose), func(start int) bool { return start < from })
			if last := len(s.lines) - height; hunk.AtEnd && slices.Contains(starts, last) {
				starts = []int{last}
			}
			switch {
			case len(starts) == 0:
				continue
			case anchored:
				starts = starts[:1]
			case len(starts) > 1 && starts[0] < cursor:
				return fit{}, inDoubt(starts)
			}
			return fit{starts[0], starts[0] + height, loose, starts[1:]}, nil
		}
	}
	if len(s.find(hunk.Old, true)) > 0 {
		return fit{}, errors.New("fits only above the line that it names after @@. Name a line above the change, or none")
	}
	return fit{}, notFound(s.text, Request{Search: hunk.Old, Replace: hunk.New})
}

// anchor returns the line of the last anchor, or -1. An anchor is a whole line, or failing that a part of one.
func (s sheet) anchor(anchors []string, from int) int {
	found := -1
	for _, anchor := range anchors {
		at := slices.IndexFunc(s.lines[from:], func(line string) bool { return strings.TrimSpace(line) == anchor })
		if at < 0 {
			at = slices.IndexFunc(s.lines[from:], func(line string) bool { return strings.Contains(line, anchor) })
		}
		if at < 0 {
			return -1
		}
		found, from = from+at, from+at+1
	}
	return found
}

func (s sheet) find(old string, loose bool) (starts []int) {
	text, search := s.padded, "\n"+old
	if loose {
		text, search = s.keys(), lineKeys(old)
	}
	for _, p := range findExact(text, search) {
		starts = append(starts, p.line-1)
	}
	return starts
}

func (s sheet) splice(hunk Hunk, f fit, number int) splice {
	old := s.lines[f.start:f.end]
	if f.loose && hunk.New != "" {
		hunk.New = adaptIndentation(s.text, strings.Join(old, ""), Request{Search: hunk.Old, Replace: hunk.New})
	}
	lines := slices.Collect(strings.Lines(hunk.New))
	for len(old) > 0 && len(lines) > 0 && old[0] == lines[0] {
		old, lines, f.start = old[1:], lines[1:], f.start+1
	}
	for len(old) > 0 && len(lines) > 0 && old[len(old)-1] == lines[len(lines)-1] {
		old, lines = old[:len(old)-1], lines[:len(lines)-1]
	}
	return splice{f.start, f.start + len(old), number, lines}
}

func (s sheet) join(splices []splice) (string, error) {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var lines []string
	next := 0
	for i, each := range splices {
		if each.start < next {
			return "", &HunkError{each.number, fmt.Errorf("changes the same lines as hunk %d. Join the two", splices[i-1].number)}
		}
		lines, next = append(append(lines, s.lines[next:each.start]...), each.lines...), each.end
	}
	return strings.Join(append(lines, s.lines[next:]...), ""), nil
}

func inDoubt(starts []int) error {
	const shown = 20
	var numbers []string
	for _, start := range starts[:min(shown, len(starts))] {
		numbers = append(numbers, strconv.Itoa(start+1))
	}
	if len(starts) > shown {
		numbers = append(numbers, "…")
	}
	return fmt.Errorf("fits %d places, at lines %s. Give more of the lines around it, or name a line above it after @@", len(starts), strings.Join(numbers, ", "))
}
