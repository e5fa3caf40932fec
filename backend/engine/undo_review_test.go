package engine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/undo"
)

func TestTheReviewShowsOnlyWhatTheSessionDid(t *testing.T) {
	r := newRig(t, map[string]string{"twice": "a\r\nb\r\n", "undone": "x\n", "gone": "y\n", "shared": fiveLines})
	r.work("go", patching("twice", "a", "A"), patching("twice", "b", "B"), patching("undone", "x", "z"), patching("undone", "z", "x"),
		patching("gone", "y", "z"), writing("new", "n\n"), patching("shared", "one", "1"))
	r.Must(os.Remove(r.Abs("gone")))
	r.Write("shared", "1\ntwo\nmine\nfour\nfive\n")
	r.work("more", running("sed -i s/five/5/ shared"))

	equal(t, r.reviewed(), "modified twice +2 -2, deleted gone +0 -1 uncertain, created new +1 -0, modified shared +2 -2")
	twice := r.fileReview("twice")
	equal(t, twice.Before+twice.After, "a\nb\nA\nB\n")
	equal(t, r.fileReview("shared").Before, "one\ntwo\nmine\nfour\nfive\n")
	contains(t, r.fileReview("gone").Note, "Someone else")
	_, err := r.ReviewFile(r.session, "undone")
	r.ExpectError(err, "None of this session's changes to undone are left")

	r.verdict(event.ReviewUndo, "")
	r.Expect("shared", "one\ntwo\nmine\nfour\nfive\n")
	equal(t, r.reviewed(), "deleted gone +0 -1 uncertain")
}

func TestHunksAreKeptAndUndoneOneByOne(t *testing.T) {
	r := newRig(t, map[string]string{"f": "x\n-\nx\n-\nx\n-\n", ".env": "A=hidden\n-\nB=1\n"})
	r.set("permission.allow", `["edit(.env)", "read(.env)"]`)
	r.work("go", running("sed -i s/x/y/ f"), patching(".env", "A=hidden", "A=2"), patching(".env", "B=1", "B=2"))
	hunks := r.fileReview("f").Hunks

	r.verdict(event.ReviewKeep, "f", hunks[2].ID)
	r.verdict(event.ReviewUndo, "f", hunks[0].ID)
	r.Expect("f", "x\n-\ny\n-\ny\n-\n")
	r.ExpectError(r.SettleReview(r.session, undo.ReviewRequest{Action: event.ReviewUndo, Path: "f", Hunks: []string{hunks[0].ID}}), "has changed since it was shown")
	r.Write("f", "mine\nx\n-\ny\n-\ny\n-\n")
	left := r.fileReview("f").Hunks
	equal(t, fmt.Sprint(left[0].ID, left[0].Kept, left[1].ID, left[1].Kept), fmt.Sprint(hunks[1].ID, false, hunks[2].ID, true))

	r.verdict(event.ReviewUndo, ".env", r.fileReview(".env").Hunks[0].ID)
	r.verdict(event.ReviewKeep, "")
	equal(t, r.reviewed(), "modified f +2 -2 kept, modified .env +1 -1 kept")
	r.work("again", use("file_patch", args{"path": "f", "search": "x\n-\ny", "replace": "x\n-\nz"}))
	equal(t, r.reviewed(), "modified f +2 -2, modified .env +1 -1 kept")
	contains(t, r.sent(), "The user undid some", "-y\n+x\n", "- .env")
	lacks(t, stored[event.ChangesReviewed](r)[2].Notice, "A=")

	// The undo is the user's own change, so a rewind to after the agent's leaves it.
	r.goBack(filesTo(2))
	r.Expect("f", "mine\nx\n-\ny\n-\ny\n-\n")
}

func TestChangesWithoutLinesAreUndoneWhole(t *testing.T) {
	r := newRig(t, map[string]string{"image": "\x00\x01", "script": "run\n", "old/deep/file": "text\n", "dos": "a\r\nb\r\n", "odd\xff": "x\n"})
	r.Link("link", "image")
	r.Must(os.Chmod(r.Abs("script"), 0o644))
	r.Must(os.Chmod(r.Abs("old/deep"), 0o700))
	before := r.picture()
	r.work("go", running(`printf '\000\002' > image; chmod 755 script; rm -r old odd*; ln -sf script link; mkdir -p empty new/deep; : > new/deep/file; printf 'a\nb\n' > dos`))
	after := r.picture()

	review, err := r.Review(t.Context(), r.session)
	r.Must(err)
	var notes []string
	for _, file := range review.Files {
		notes = append(notes, file.Path+": "+file.Note)
		r.verdict(event.ReviewUndo, string([]rune(file.Path)))
	}
	equal(t, strings.Join(notes, "\n"), strings.Join([]string{
		"dos: The line ends change from CRLF to LF.", "empty: A folder.", "image: A binary or very large file.", "link: A link to image becomes a link to script.",
		"new/deep/file: An empty file.", "odd\xff: ", "old/deep/file: ", "script: The mode changes from 644 to 755.",
	}, "\n"))
	equal(t, r.picture(), before)

	for range notes {
		r.verdict(event.ReviewRedo, "")
	}
	equal(t, r.picture(), after)
	r.ExpectError(r.SettleReview(r.session, undo.ReviewRequest{Action: event.ReviewRedo}), "no such undo")
}

func TestManyFilesAreKeptBlamedAndAudited(t *testing.T) {
	r := newRig(t, nil)
	r.work("generate", running("for i in $(seq 100 250); do echo $i > f$i; done"))
	r.verdict(event.ReviewKeep, "")
	equal(t, strings.Count(r.reviewed(), "kept"), 151)
	equal(t, r.blamed("f250"), "1-1 step 1 generate")
	audit, err := r.Audit(r.session)
	r.Must(err)
	equal(t, len(audit[0].Files), 151)
}

func TestBlameFollowsLinesThroughSessionsUsersAndRewinds(t *testing.T) {
	r := newRig(t, map[string]string{"f": fiveLines})
	r.work("first", patching("f", "one", "1\n1b"), patching("f", "five", "5"))
	r.Write("f", "mine\n1\n1b\ntwo\nthree\nfour\n5, mine\n")
	r.session = store.NewSessionID()
	r.work("second", running("sed -i s/three/3/ f"))
	want := "2-3 step 1 first, 5-5 step 1 second"
	equal(t, r.blamed("f"), want)

	r.work("third", patching("f", "1b\n", ""), patching("f", "four", "4"))
	r.verdict(event.ReviewUndo, "f", r.fileReview("f").Hunks[0].ID)
	equal(t, r.blamed("f"), want+", 6-6 step 3 third")
	plan := r.goBack(filesTo(1))
	equal(t, r.blamed("f"), "2-3 step 1 first")
	r.goBack(undo.RewindRequest{Undoes: plan.EventID})

	r.work("move", running("mv f g"))
	equal(t, r.blamed("g"), want+", 6-6 step 3 third")
	_, err := r.Blame("f")
	r.ExpectError(err, "f does not exist")
}

func TestTheAuditSaysWhoDecidedOnEachChange(t *testing.T) {
	r := newRig(t, map[string]string{"a": "old\n"})
	r.set("permission.mode", "ask")
	r.set("permission.allow", `["shell(touch)"]`)
	r.model.Add(do(use("file_read", args{"path": "a"}), patching("a", "old", "new"), writing("refused", "x"), running("touch made")), say("Done."))
	r.send("go")
	for _, allowed := range []bool{true, false} {
		r.Must(r.Decide(r.session, event.PermissionDecided{CallID: next[event.PermissionRequested](r).CallID, Allowed: allowed}))
	}
	r.ends(event.StatusDone)
	r.verdict(event.ReviewKeep, "a")
	r.verdict(event.ReviewUndo, "made")
	r.goBack(filesTo(1))

	entries, err := r.Audit(r.session)
	r.Must(err)
	var lines []string
	for _, entry := range entries {
		lines = append(lines, fmt.Sprintf("%s, %s, %s, %v", entry.Summary, entry.Outcome, entry.Ruling.By, entry.Files))
	}
	equal(t, strings.Join(lines, "\n"), strings.Join([]string{
		"Edit a, ok, user, [{a modified false}]", "Create refused, denied, user, []", "Run touch made, ok, rule, [{made created false}]",
		"Undo the changes to made, ok, user, [{made deleted false}]", "Rewind the files to before step 1, ok, user, [{a modified false}]",
	}, "\n"))
}
