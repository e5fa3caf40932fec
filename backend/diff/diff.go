// Package diff compares two texts, in time close to linear however much they differ.
package diff

import (
	"fmt"
	"strings"

	"transom/backend/event"
)

const contextLines = 3

// Between describes the change from before to after as unified hunks.
func Between(path, before, after string) event.Diff {
	old, updated := splitLines(before), splitLines(after)
	result := event.Diff{Path: path}
	var unified strings.Builder
	for _, hunk := range Hunks(Lines(old, updated)) {
		writeHunk(&unified, hunk, old, updated)
		for _, change := range hunk {
			result.Removed += change.OldEnd - change.OldStart
			result.Added += change.NewEnd - change.NewStart
		}
	}
	result.Unified = unified.String()
	return result
}

// Hunks groups the changes whose context would touch.
func Hunks(changes []Change) [][]Change {
	var hunks [][]Change
	start := 0
	for i, change := range changes {
		if i == len(changes)-1 || changes[i+1].OldStart-change.OldEnd > 2*contextLines {
			hunks = append(hunks, changes[start:i+1])
			start = i + 1
		}
	}
	return hunks
}

func writeHunk(out *strings.Builder, hunk []Change, old, updated []string) {
	first, last := hunk[0], hunk[len(hunk)-1]
	above, below := min(contextLines, first.OldStart), min(contextLines, len(old)-last.OldEnd)
	fmt.Fprintf(out, "@@ -%s +%s @@\n",
		lineRange(first.OldStart-above, last.OldEnd+below), lineRange(first.NewStart-above, last.NewEnd+below))
	next := first.OldStart - above
	for _, change := range hunk {
		writeLines(out, ' ', old[next:change.OldStart])
		writeLines(out, '-', old[change.OldStart:change.OldEnd])
		writeLines(out, '+', updated[change.NewStart:change.NewEnd])
		next = change.OldEnd
	}
	writeLines(out, ' ', old[next:next+below])
}

func lineRange(start, end int) string {
	if start == end {
		return fmt.Sprintf("%d,0", start)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

func writeLines(out *strings.Builder, mark byte, lines []string) {
	for _, line := range lines {
		out.WriteByte(mark)
		out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
