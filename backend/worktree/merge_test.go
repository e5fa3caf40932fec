package worktree

import (
	"maps"
	"slices"
	"testing"

	"transom/backend/event"
)

func TestAMergeTakesWhatFitsAndLosesNeitherSideOfTheRest(t *testing.T) {
	const lines = "1\n2\n3\n4\n5\n"
	cases := map[string]struct {
		base, ours, theirs, want string
		conflict                 event.ConflictKind
	}{
		"theirs":        {base: "1", ours: "1", theirs: "2", want: "2"},
		"same":          {base: "1", ours: "2", theirs: "2", want: "2"},
		"apart":         {base: lines, ours: "one\n2\n3\n4\n5\n", theirs: "1\n2\n3\n4\nfive\n", want: "one\n2\n3\n4\nfive\n"},
		"crlf":          {base: "1\r\n2\r\n3\r\n", ours: "a\r\n2\r\n3\r\n", theirs: "1\r\n2\r\nc\r\n", want: "a\r\n2\r\nc\r\n"},
		"normal.txt":    {base: "1\r\n2\r\n", ours: "1\r\n2\r\n", theirs: "1\nb\n", want: "1\r\nb\r\n"},
		"mode":          {base: "x\n2\n3\n", ours: "x\n2\nc\n", theirs: "#!\n2\n3\n", want: "#!\n2\nc\n"},
		"link":          {base: "-> theirs", ours: "-> theirs", theirs: "-> same", want: "-> same"},
		"was link":      {base: "-> apart", ours: "-> apart", theirs: "plain", want: "plain"},
		"dir/deleted":   {base: "1", ours: "1"},
		"new/made":      {theirs: "\x00\x01", want: "\x00\x01"},
		"was file":      {base: "1", ours: "1"},
		"was file/now":  {theirs: "1", want: "1"},
		"clash":         {base: lines, ours: "a\n", theirs: "b\n", conflict: event.ConflictText},
		"picture":       {base: "\x00\x01", ours: "\x00\x02", theirs: "\x00\x03", conflict: event.ConflictBinary},
		"links":         {base: "-> a", ours: "-> b", theirs: "-> c", conflict: event.ConflictBinary},
		"twins":         {ours: "a", theirs: "b", conflict: event.ConflictAdded},
		"deleted here":  {base: "1", theirs: "2", conflict: event.ConflictDeletedHere},
		"deleted there": {base: "1", ours: "2", conflict: event.ConflictDeletedThere},
		"open":          {base: "1", ours: "1", theirs: "2", conflict: event.ConflictUnsaved},
		"way/out":       {theirs: "1", conflict: event.ConflictBlocked},
	}
	base, ours, theirs, want := files{".gitattributes": "*.txt text\n"}, files{"way": "-> .."}, files{}, files{}
	conflicts := map[string]event.ConflictKind{}
	for name, c := range cases {
		base[name], theirs[name], want[name] = c.base, c.theirs, c.want
		if c.ours != c.base {
			ours[name] = c.ours
		}
		if c.conflict != "" {
			want[name], conflicts[name] = c.ours, c.conflict
		}
	}
	f := newFixture(t, "", base)
	tree := f.open(Order{Name: "one"})
	f.write(tree.Dir(), theirs)
	f.write(f.top, ours)
	f.into.SetUnsaved([]string{"open"})

	if got := f.merge(tree); !maps.Equal(got, conflicts) {
		t.Errorf("conflicts = %v\nwant %v", got, conflicts)
	}
	f.expect(f.top, want)
	f.expect(tree.Dir(), theirs)
	if left := must(tree.Unmerged(t.Context())); !slices.Equal(left, slices.Sorted(maps.Keys(conflicts))) {
		t.Errorf("unmerged = %v", left)
	}
}

func TestAFileThatChangesWhileAMergeWaitsIsLeftAlone(t *testing.T) {
	f := newFixture(t, "", files{"a": "1", "was folder/b": "1"})
	tree := f.open(Order{Name: "one"})
	f.write(tree.Dir(), files{"a": "2", "was folder/b": ""})
	f.write(tree.Dir(), files{"was folder": "2"})
	f.commit(tree.Dir())
	plan := must(tree.Plan(t.Context(), f.into))
	f.write(f.top, files{"a": "mine"})
	f.ok(plan.Apply(t.Context()))
	f.expect(f.top, files{"a": "mine", "was folder": "2"})
	if got := plan.Conflicts(); len(got) != 1 || got[0].Kind != event.ConflictNewer {
		t.Errorf("conflicts = %v", got)
	}
}

func TestAFileThatIsNoLongerTrackedIsNotDeleted(t *testing.T) {
	f := newFixture(t, "app", files{"app/local.json": "mine", "app/old": "1"})
	tree := f.open(Order{Name: "one"})
	f.write(tree.Dir(), files{".gitignore": "local.json\nold\n", "old": ""})
	f.git(tree.Dir(), "rm", "-q", "--cached", "local.json")
	f.merge(tree)
	f.expect(f.Project, files{".gitignore": "local.json\nold\n", "local.json": "mine", "old": ""})
}
