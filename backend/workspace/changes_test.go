package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

func TestFloodsAreReportedAsFolders(t *testing.T) {
	root := t.TempDir()
	changes := newChangeSet()
	for _, name := range []string{".", "busy", "calm"} {
		changes.watch(filepath.Join(root, name), name)
	}
	expect := func(want ...string) {
		t.Helper()
		if got := changes.take(); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for i := range 50_000 {
		changes.add(filepath.Join(root, "busy", fmt.Sprint(i)), false)
	}
	expect("busy")
	changes.add(filepath.Join(root, "busy", "one"), false)
	expect("busy/one")
	changes.overflow()
	expect(".", "busy", "calm")
}
