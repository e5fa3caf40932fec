//go:build unix

package checkpoint

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// trueTree reads the whole project the slow way.
func trueTree(root string) map[string]State {
	tree := map[string]State{}
	check(filepath.WalkDir(root, func(abs string, found fs.DirEntry, err error) error {
		check(err)
		state := State{Kind: Folder, Mode: must(found.Info()).Mode().Perm()}
		if found.Type() == fs.ModeSymlink {
			state = State{Kind: Link, Blob: fmt.Sprintf("%x", sha256.Sum256([]byte(must(os.Readlink(abs)))))}
		} else if !found.IsDir() {
			state.Kind, state.Blob = File, fmt.Sprintf("%x", sha256.Sum256(must(os.ReadFile(abs))))
		}
		tree[relative(root, abs)] = state
		return nil
	}))
	return tree
}

// meddle makes a random change. Many fail, such as a write below a file, which is as good a change as any.
func meddle(random *rand.Rand, root *os.Root, withRules bool) {
	pick := func() string {
		parts := make([]string, 1+random.IntN(3))
		for i := range parts {
			parts[i] = string(rune('a' + random.IntN(3)))
		}
		return strings.Join(parts, "/")
	}
	path := pick()
	_ = root.MkdirAll(filepath.Dir(path), 0o755)
	switch random.IntN(10) {
	case 0:
		_ = root.RemoveAll(path)
	case 1:
		_ = root.Rename(pick(), path)
	case 2:
		_ = root.Symlink(pick(), path)
	case 3:
		_ = root.Chmod(path, 0o700|fs.FileMode(random.IntN(64)))
	case 4:
		_ = root.RemoveAll(path)
		_ = root.Mkdir(path, 0o755)
	case 5:
		_ = root.RemoveAll(path)
		fallthrough
	case 6, 7:
		_ = root.WriteFile(path, fmt.Append(nil, random.IntN(10)), 0o644)
		_ = root.Chtimes(path, time.Unix(1e9, 0), time.Unix(1e9, 0))
	default:
		if withRules {
			_ = root.WriteFile(filepath.Join(filepath.Dir(path), ".gitignore"), []byte([]string{"", "a", "b/", "/c", "*", "!a", "a/b"}[random.IntN(7)]), 0o644)
		}
	}
}

// Without ignore rules the record is the true difference. With them it may have less, but nothing that is false.
func TestTheRecordIsTheTrueDifference(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, withRules, first := rand.New(rand.NewPCG(seed, 0)), seed%2 == 1, newRig(t, "")
			processes, root := []*rig{first, first.another()}, must(os.OpenRoot(first.root))
			defer root.Close()
			meddleUpTo := func(most int) {
				for range random.IntN(most) {
					meddle(random, root, withRules)
				}
				if random.IntN(12) == 0 {
					time.Sleep(60 * time.Millisecond) // lets the stats be trusted
				}
			}
			for round := range 50 {
				meddleUpTo(3)
				r := processes[random.IntN(2)]
				before, span := trueTree(r.root), r.begin("a")
				meddleUpTo(6)
				if !withRules && random.IntN(4) == 0 {
					must(processes[random.IntN(2)].Uncovered(t.Context()))
					meddleUpTo(4)
				}
				var changes []Change
				if changed := must(span.End()); changed != nil {
					changes = must(Load(r.options.Store, changed.Changes))
				}
				after, replayed := trueTree(r.root), maps.Clone(before)
				for _, change := range changes {
					if change.Before != before[change.Path] || change.After != after[change.Path] && !hidden(r, change) || change.Before == change.After {
						t.Fatalf("round %d: recorded %+v, but it went from %+v to %+v", round, change, before[change.Path], after[change.Path])
					}
					r.describe(change.Before) // both contents are in the main store
					r.describe(change.After)
					if replayed[change.Path] = change.After; change.After.Kind == Absent {
						delete(replayed, change.Path)
					}
				}
				if !withRules && !maps.Equal(replayed, after) {
					t.Fatalf("round %d: recorded %+v, from %v to %v", round, changes, before, after)
				}
			}
		})
	}
}

// hidden reports whether a path was deleted, and something ignored has taken its place.
func hidden(r *rig, change Change) (found bool) {
	r.baseline.roots[project].folder.each(project, func(path string, f *folder) {
		found = found || slices.ContainsFunc(f.entries, func(e entry) bool { return join(path, e.name) == change.Path && e.omitted == ignored })
	})
	return found && change.After.Kind == Absent
}
