package diff

import (
	"fmt"
	"slices"
	"strings"
)

// Take returns before with only some of the hunks applied that Between shows, counted from 0.
func Take(before, after string, wanted []int) (string, error) {
	old, updated := splitLines(before), splitLines(after)
	hunks := Hunks(Lines(old, updated))
	for _, index := range wanted {
		if index < 0 || index >= len(hunks) {
			return "", fmt.Errorf("There is no hunk %d; this edit has %d.", index+1, len(hunks))
		}
	}
	var lines []string
	next := 0
	for index, hunk := range hunks {
		if !slices.Contains(wanted, index) {
			continue
		}
		for _, change := range hunk {
			lines = append(append(lines, old[next:change.OldStart]...), updated[change.NewStart:change.NewEnd]...)
			next = change.OldEnd
		}
	}
	return strings.Join(append(lines, old[next:]...), ""), nil
}
