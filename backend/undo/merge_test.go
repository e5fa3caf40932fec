package undo

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"transom/backend/diff"
)

func TestMergeLines(t *testing.T) {
	lines := func(letters string) []string { return splitLines(strings.ReplaceAll(letters, " ", "\n")) }
	for name, c := range map[string]struct{ base, ours, theirs, want string }{
		"neighbours":                 {"a b c ", "A b c ", "a B c ", "A B c "},
		"the same change":            {"a b c ", "a B c d ", "a B c ", "a B c d "},
		"the same line":              {"a b ", "a x ", "a y ", "conflict"},
		"insertions at one place":    {"a b ", "a x b ", "a y b ", "conflict"},
		"an insertion into a change": {"a b c ", "a b x c ", "a ", "conflict"},
		"an insertion beside one":    {"a b c ", "a x b c ", "a c ", "a x c "},
		"one of repeated lines":      {"a - - b ", "x a - - - b ", "a - - - b y ", "x a - - - b y "},
		"a line after the last":      {"a b ", "a b c ", "a b", "conflict"},
	} {
		merged, clean := mergeLines(lines(c.base), lines(c.ours), lines(c.theirs))
		got := strings.ReplaceAll(strings.Join(merged, ""), "\n", " ")
		if !clean {
			got = "conflict"
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestChangesLeadFromAnyTextToAnyOther(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	anyText := rapid.StringOfN(rapid.SampledFrom([]rune("\n\n\nab\\@")), 0, 60, -1)
	rapid.Check(t, func(t *rapid.T) {
		before, after := anyText.Draw(t, "before"), anyText.Draw(t, "after")
		if got, fits := applyUnified(before, diff.Between("", before, after).Unified); !fits || got != after {
			t.Fatalf("the diff leads to %q", got)
		}
		old := splitLines(before)
		if merged, clean := mergeLines(old, old, splitLines(after)); !clean || strings.Join(merged, "") != after {
			t.Fatalf("the merge leads to %q", merged)
		}
	})
}
