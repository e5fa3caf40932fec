package diff

import (
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Change replaces the lines old[OldStart:OldEnd] with updated[NewStart:NewEnd].
type Change struct{ OldStart, OldEnd, NewStart, NewEnd int }

// Lines returns the changes from old to updated, in order.
//
// The library's search gives up after about a hundred differences, and calls all
// the rest one change. So it runs only between lines that occur once on each side.
func Lines(old, updated []string) []Change {
	var changes []Change
	next := anchor{}
	for _, stop := range append(anchors(old, updated), anchor{len(old), len(updated)}) {
		if a, b := old[next.old:stop.old], updated[next.updated:stop.updated]; !slices.Equal(a, b) {
			for _, d := range lcs.DiffLines(a, b) {
				changes = append(changes, Change{next.old + d.Start, next.old + d.End, next.updated + d.ReplStart, next.updated + d.ReplEnd})
			}
		}
		next = anchor{stop.old + 1, stop.updated + 1}
	}
	return changes
}

// anchor holds the two indexes of a line that did not change.
type anchor struct{ old, updated int }

func anchors(old, updated []string) []anchor {
	type tally struct{ inOld, inUpdated, index int32 }
	tallies := make(map[string]tally, len(old))
	for _, line := range old {
		tallies[line] = tally{inOld: tallies[line].inOld + 1}
	}
	for i, line := range updated {
		if t, found := tallies[line]; found {
			tallies[line] = tally{t.inOld, t.inUpdated + 1, int32(i)}
		}
	}
	var unique []anchor
	for i, line := range old {
		if t := tallies[line]; t.inOld == 1 && t.inUpdated == 1 {
			unique = append(unique, anchor{i, int(t.index)})
		}
	}
	return longestAscending(unique)
}

// longestAscending keeps the most anchors that are in the same order on both sides.
func longestAscending(candidates []anchor) []anchor {
	var tails []int
	previous := make([]int, len(candidates))
	for i, candidate := range candidates {
		length := sort.Search(len(tails), func(n int) bool { return candidates[tails[n]].updated > candidate.updated })
		if length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	if len(tails) == 0 {
		return nil
	}
	kept := make([]anchor, len(tails))
	for n, i := len(tails)-1, tails[len(tails)-1]; n >= 0; n, i = n-1, previous[i] {
		kept[n] = candidates[i]
	}
	return kept
}

func splitLines(text string) []string { return slices.Collect(strings.Lines(text)) }
