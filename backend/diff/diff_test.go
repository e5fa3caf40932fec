package diff_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"transom/backend/diff"
)

func numbered(count int, format func(int) string) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		text.WriteString(format(i) + "\n")
	}
	return text.String()
}

func TestBetween(t *testing.T) {
	twenty := numbered(20, func(i int) string { return fmt.Sprint(i) })
	tests := []struct {
		name, before, after, want string
		added, removed            int
	}{
		{"same", "a\n", "a\n", "", 0, 0},
		{"new file", "", "a\nb\n", "@@ -0,0 +1,2 @@\n+a\n+b\n", 2, 0},
		{"emptied", "a\n", "", "@@ -1,1 +0,0 @@\n-a\n", 0, 1},
		{"final newline", "a", "a\n", "@@ -1,1 +1,1 @@\n-a\n\\ No newline at end of file\n+a\n", 1, 1},
		{"lines like headers", "-- a\n", "++ b\n", "@@ -1,1 +1,1 @@\n--- a\n+++ b\n", 1, 1},
		{"two hunks", twenty, strings.NewReplacer("\n2\n", "\n2\nx\n", "\n15\n", "\n").Replace(twenty),
			"@@ -1,5 +1,6 @@\n 1\n 2\n+x\n 3\n 4\n 5\n@@ -12,7 +13,6 @@\n 12\n 13\n 14\n-15\n 16\n 17\n 18\n", 1, 1},
	}
	for _, test := range tests {
		got := diff.Between("f", test.before, test.after)
		if got.Unified != test.want || got.Added != test.added || got.Removed != test.removed || got.Path != "f" {
			t.Errorf("%s: got %+v", test.name, got)
		}
	}
}

func TestScatteredChangesStaySeparate(t *testing.T) {
	before := numbered(20_000, func(i int) string { return fmt.Sprint("line ", i) })
	got := diff.Between("f", before, strings.ReplaceAll(before, "0\n", "0!\n"))
	if got.Added != 2000 || got.Removed != 2000 {
		t.Errorf("got +%d -%d, want 2000 each", got.Added, got.Removed)
	}
}

func TestEditsRebuildTheText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "é", "è", "語", "\uFFFD", "\n", "\n", "x\n", "y\n"}
	text := func() string {
		var text strings.Builder
		for range random.IntN(40) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	for range 3000 {
		before, after := text(), text()
		if got, err := udiff.Apply(before, diff.Edits(before, after)); err != nil || got != after {
			t.Fatalf("%q to %q gave %q, %v", before, after, got, err)
		}
	}
}

func BenchmarkRewrite(b *testing.B) {
	before := numbered(200_000, func(i int) string { return fmt.Sprint("old ", i%1000) })
	after := numbered(200_000, func(i int) string { return fmt.Sprint("old ", i*7%1013) })
	for b.Loop() {
		diff.Between("f", before, after)
	}
}
