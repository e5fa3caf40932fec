package undo

import (
	"cmp"
	"slices"
	"strings"

	"transom/backend/diff"
	"transom/backend/textfile"
)

func splitLines(text string) []string { return slices.Collect(strings.Lines(text)) }

// MergeFiles returns ours with the changes from base to theirs. Every line keeps its bytes,
// unless ours has been converted since base: then the lines of theirs are converted too.
func MergeFiles(base, ours, theirs textfile.File) (data []byte, clean bool) {
	lines, textIsClean := mergeLines(splitLines(base.Text), splitLines(ours.Text), splitLines(theirs.Text))
	text := strings.Join(lines, "")
	if !textIsClean && theirs.Encoding == base.Encoding && ours.Encoding == base.Encoding {
		return nil, false
	}
	if ours.Encoding != base.Encoding || ours.LineEnding != base.LineEnding && ours.LineEnding != textfile.Mixed && base.LineEnding != textfile.Mixed {
		file, err := ours.WithText(text)
		return file.Bytes(), err == nil && textIsClean
	}
	_, baseLines := base.StoredLines()
	_, ourLines := ours.StoredLines()
	bom, theirLines := theirs.StoredLines()
	if lines, clean = mergeLines(baseLines, ourLines, theirLines); !clean {
		return nil, false
	}
	data = []byte(bom + strings.Join(lines, ""))
	if theirs.Encoding == base.Encoding {
		return data, true
	}
	// The lines of ours may not be readable in the encoding that comes back.
	file, err := textfile.Decode(data)
	return data, err == nil && textIsClean && file.Text == text
}

// replacement puts lines in the place of those of the base from start up to end.
type replacement struct {
	start, end int
	lines      []string
}

// mergeLines applies the changes of both sides to base. Changes of neighbouring lines don't conflict.
func mergeLines(base, ours, theirs []string) (merged []string, clean bool) {
	var all []replacement
	for _, side := range [][]string{ours, theirs} {
		for _, change := range lineChanges(base, side) {
			all = append(all, replacement{change.OldStart, change.OldEnd, side[change.NewStart:change.NewEnd]})
		}
	}
	slices.SortFunc(all, func(a, b replacement) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	last := replacement{start: -1}
	for _, next := range all {
		samePlace := next.start == last.start && next.end == last.end
		if samePlace && slices.Equal(next.lines, last.lines) {
			continue
		}
		if samePlace || next.start < last.end {
			return nil, false
		}
		merged, last = append(append(merged, base[last.end:next.start]...), next.lines...), next
	}
	merged = append(merged, base[last.end:]...)
	// A last line with no end must stay the last. UTF-16 may have a zero after the end.
	return merged, !slices.ContainsFunc(merged[:max(len(merged)-1, 0)], func(line string) bool {
		line = strings.TrimRight(line, "\x00")
		return !strings.HasSuffix(line, "\n") && !strings.HasSuffix(line, "\r")
	})
}

// lineChanges is diff.Lines with each insertion and removal as far down as it can go,
// so that among repeated lines the same change is always found at the same place.
func lineChanges(old, updated []string) (changes []diff.Change) {
	found := diff.Lines(old, updated)
	for i, change := range found {
		if last := len(changes) - 1; last >= 0 && changes[last].OldEnd == change.OldStart {
			change.OldStart, change.NewStart, changes = changes[last].OldStart, changes[last].NewStart, changes[:last]
		}
		limit := len(old)
		if i+1 < len(found) {
			limit = found[i+1].OldStart
		}
		for change.OldEnd < limit && (change.OldStart == change.OldEnd || change.NewStart == change.NewEnd) && old[change.OldStart] == updated[change.NewStart] {
			change = diff.Change{OldStart: change.OldStart + 1, OldEnd: change.OldEnd + 1, NewStart: change.NewStart + 1, NewEnd: change.NewEnd + 1}
		}
		changes = append(changes, change)
	}
	return changes
}
