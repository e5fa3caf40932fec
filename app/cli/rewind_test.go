package cli

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"transom/backend/undo"
)

// afterWork is a stage where a session has edited a.txt in step 1, and in step 2 removed one file and changed another.
func afterWork(t *testing.T) (s *stage, id string) {
	s = newStage(t, map[string]string{"a.txt": "old\n", "gone.txt": "here\n", "sub/z.txt": "1\n2\n3\n"},
		patchA, do(use("shell", args{"command": "rm gone.txt; printf 'one\\033[2J\\n2\\nthree\\n' > sub/z.txt"})), say("Done."))
	_, ended := s.runJSON(0, "--permission-mode", "auto", "tidy up")
	return s, ended.Session
}

func TestRewindPreviewsNamesConflictsFirstAndCanBeUndone(t *testing.T) {
	s, id := afterWork(t)
	s.Write("sub/z.txt", "mine\n2\nthree\n")

	elsewhere := s.command("rewind", id, "--step", "2", "--dry-run", "--diff")
	elsewhere.Dir = t.TempDir()
	preview, err := elsewhere.Output()
	s.Must(err)
	equal(t, strings.HasPrefix(string(preview), "conflict   sub/z.txt\n"), true)
	contains(t, string(preview), "recreate   gone.txt\n", "│ +here", "Would rewind 1 file to before step 2.", "--confirm PATH")

	s.transom(3, "rewind", id, "--step", "2")
	s.Expect("gone.txt", "here\n")
	s.Expect("a.txt", "new\n")
	s.Expect("sub/z.txt", "mine\n2\nthree\n")

	var plan undo.RewindPlan
	asJSON, _ := s.transom(0, "rewind", id, "--step", "1", "--conversation", "--confirm", s.Abs("sub/z.txt"), "--json")
	s.Must(json.Unmarshal([]byte(asJSON), &plan))
	equal(t, plan.Steps, 3)
	equal(t, plan.Message, "tidy up")
	s.Expect("sub/z.txt", "1\n2\n3\n")
	s.Expect("a.txt", "old\n")

	s.transom(0, "rewind", id, "--undo")
	s.Expect("sub/z.txt", "mine\n2\nthree\n")
	s.Expect("a.txt", "new\n")
}

func TestMisuseOfTheUndoCommandsChangesNothing(t *testing.T) {
	s, id := afterWork(t)
	for want, arguments := range map[string][]string{
		"from 1 to 3":        {"rewind", id, "--step", "4"},
		"no step 0":          {"rewind", id, "--step", "0"},
		"--step N":           {"rewind", id},
		"no rewind to undo":  {"rewind", id, "--undo"},
		"does not touch":     {"rewind", id, "--step", "1", "--confirm", "typo"},
		"no hunk 123":        {"review", id, "--undo", "a.txt", "--hunk", "123"},
		"none of this":       {"review", id, "--undo", ""},
		"needs its file":     {"review", id, "--hunk", "123"},
		"There is no line 2": {"blame", "a.txt", "--line", "2"},
	} {
		_, stderr := s.transom(2, arguments...)
		contains(t, stderr, want)
	}
	s.Expect("a.txt", "new\n")
}

func TestReviewBlameAndAuditWorkWithoutAWindow(t *testing.T) {
	s, id := afterWork(t)

	listing, _ := s.transom(0, "review", id)
	contains(t, listing, "modified a.txt  +1 −1", "deleted gone.txt", "│ +one\uFFFD[2J\n")
	s.transom(0, "review", id, "--undo", "sub/z.txt", "--hunk", regexp.MustCompile(`hunk (\w+) at line 1\n  │ -1`).FindStringSubmatch(listing)[1])
	s.Expect("sub/z.txt", "1\n2\nthree\n")
	kept, _ := s.transom(0, "review", id, "--keep", "a.txt", "--json")
	contains(t, kept, `"kept":true,"old":"old\n","new":"new\n"`)

	inSub := s.command("blame", "z.txt")
	inSub.Dir = s.Abs("sub")
	blame, err := inSub.Output()
	s.Must(err)
	contains(t, string(blame), "Line 3 · Run rm gone.txt", "│ tidy up", "transom context "+id+" --step 2")
	unwritten, _ := s.transom(0, "blame", "sub/z.txt", "--line", "2", "--json")
	equal(t, unwritten, "[]\n")

	audit, _ := s.transom(0, "audit", id)
	contains(t, audit, "step 1 · Edit a.txt", "Allowed by the permission mode.", "deleted   gone.txt", "Undo 1 hunk of sub/z.txt", "Done by you.")
}
