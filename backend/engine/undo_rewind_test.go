package engine_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/undo"
	"transom/backend/workspace/workspacetest"
)

const fiveLines = "one\ntwo\nthree\nfour\nfive\n"

func TestARewindUndoesOnlyItsOwnSessionsChanges(t *testing.T) {
	r := newRig(t, map[string]string{"alone": fiveLines, "apart": fiveLines, "both": fiveLines, "shared": fiveLines, "theirs": fiveLines})
	r.work("mine", running("sed -i s/two/TWO/ alone apart both shared"), writing("made", "new\n"))
	mine := r.session
	r.session = store.NewSessionID()
	r.work("other", patching("shared", "five", "FIVE"), patching("theirs", "one", "ONE"))
	r.session = mine
	r.Write("apart", "one\nTWO\nthree, says the user\nfour\nfive\n")
	r.Write("both", "one\nTWO, says the user\nthree\nfour\nfive\n")
	r.Must(os.Chmod(r.Abs("alone"), 0o600))
	before := r.picture()

	preview, err := r.PlanRewind(t.Context(), mine, filesTo(1))
	r.Must(err)
	equal(t, r.picture(), before)
	plan := r.goBack(filesTo(1))

	equal(t, fates(plan), "conflict both, restore alone, merge apart, remove made, merge shared")
	equal(t, fates(preview), fates(plan))
	contains(t, plan.Files[0].Diff.Unified, "-TWO, says the user\n+two\n")
	contains(t, r.picture(), `"/alone" -rw------- "one\ntwo`)
	r.Expect("apart", "one\ntwo\nthree, says the user\nfour\nfive\n")
	r.Expect("both", "one\nTWO, says the user\nthree\nfour\nfive\n")
	r.Expect("shared", "one\ntwo\nthree\nfour\nFIVE\n")
	r.Expect("theirs", "ONE\ntwo\nthree\nfour\nfive\n")
	equal(t, stored[event.Rewound](r)[0].Kept, 1)

	equal(t, fates(r.goBack(filesTo(1, "both"))), "restore both")
	r.Expect("both", fiveLines)
	equal(t, r.reviewed(), "")
	equal(t, r.goBack(filesTo(1)).EventID, 0)

	r.goBack(undo.RewindRequest{Undoes: plan.EventID})
	equal(t, r.picture(), before)
	contains(t, fates(r.goBack(filesTo(1))), "conflict both")
}

func TestAMergeKeepsAFilesForm(t *testing.T) {
	for name, c := range map[string]struct{ before, byUser, want string }{
		"BOM and CRLF":   {"\uFEFFone\r\ntwo\r\n", "\uFEFF1\r\ntwo\r\nmine", "\uFEFFone\r\ntwo\r\nmine"},
		"Latin-1":        {"one\ncaf\xe9\n", "1\ncaf\xe9\nth\xe9\n", "one\ncaf\xe9\nth\xe9\n"},
		"UTF-16":         {"\xfe\xff\x00o\x00n\x00e\x00\n", "\xfe\xff\x001\x00\n\x00!", "\xfe\xff\x00o\x00n\x00e\x00\n\x00!"},
		"converted":      {"one\r\ntwo\r\n", "1\ntwo\nmine\n", "one\ntwo\nmine\n"},
		"first accent":   {"one\ntwo\n", "1\ntwo\ncaf\xe9\n", "one\ntwo\ncaf\xe9\n"},
		"end of no line": {"two\none", "mine\ntwo\n1", "mine\ntwo\none"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, map[string]string{"f": c.before})
			r.work("edit", patching("f", "one", "1"))
			r.Write("f", c.byUser)
			equal(t, fates(r.goBack(filesTo(1))), "merge f")
			r.Expect("f", c.want)
		})
	}
}

func TestARewindLeavesAloneWhatIsNotItsToTouch(t *testing.T) {
	r := newRig(t, map[string]string{"linked/f": "old\n", "open": "old\n", "../elsewhere/f": "new\n", "was a file": "old\n"})
	r.set("permission.allow", `["edit(.git/**)"]`)
	r.work("go", writing(".git/description", "new\n"), patching("linked/f", "old", "new"), patching("open", "old", "new"), writing("made/f", "new\n"),
		running("rm 'was a file'; mkdir 'was a file'; mkdir nested"))
	r.Write("nested/.git/HEAD", "x\n")
	r.Must(os.RemoveAll(r.Abs("linked")))
	r.Link("linked", "../elsewhere")
	r.Write("made/mine", "the user's\n")
	r.Write("was a file/mine", "the user's\n")
	r.SetUnsaved([]string{"open"})

	plan := r.goBack(undo.RewindRequest{Step: 1, Files: true, Force: true})

	equal(t, fates(plan), "blocked .git/description, blocked linked/f, blocked open, blocked was a file, remove made/f")
	contains(t, strings.Join(plan.Notes, "\n"), "The folder made stays, because it holds mine.", "The folder nested stays, because it holds .git.")
	for name, want := range map[string]string{"../elsewhere/f": "new\n", "open": "new\n", "made/mine": "the user's\n", "was a file/mine": "the user's\n", "nested/.git/HEAD": "x\n"} {
		r.Expect(name, want)
	}
}

func TestAChangeOfUncertainOriginWaitsForConfirmation(t *testing.T) {
	r := newRig(t, map[string]string{"a": "old\n", "b": "old\n", "../elsewhere/": ""})
	r.model.Add(do(running("echo new > a; echo new > b; echo waiting; while [ ! -e ../elsewhere/go ]; do sleep 0.02; done")), say("Done."))
	r.send("go")
	r.untilLive("waiting\n")
	_, err := r.Rewind(t.Context(), r.session, filesTo(1))
	r.ExpectError(err, "This session is running")
	_, err = r.start(false).Rewind(t.Context(), r.session, filesTo(1))
	r.ExpectError(err, "Another Transom process")
	r.Must(r.ByUser([]string{"b"}, func() error { return os.WriteFile(r.Abs("b"), []byte("saved\n"), 0o666) }))
	r.Write("../elsewhere/go", "")
	r.ends(event.StatusDone)

	equal(t, r.reviewed(), "modified a +1 -1, modified b +1 -1 uncertain")
	r.verdict(event.ReviewUndo, "")
	equal(t, fates(r.goBack(filesTo(1))), "uncertain b")
	r.Expect("a", "old\n")
	r.Expect("b", "saved\n")
	r.goBack(filesTo(1, "b"))
	r.Expect("b", "old\n")
}

func TestAJobsLateChangesBelongToItsStep(t *testing.T) {
	r := newRig(t, map[string]string{"a": "old\n", "../elsewhere/": ""})
	r.model.Add(do(use("shell", args{"background": true, "command": "echo up; while [ ! -e ../elsewhere/go ]; do sleep 0.02; done; echo late > late; echo written; sleep 600"})), say("Started."))
	r.run("start", event.StatusDone)
	r.work("edit", patching("a", "old", "new"))
	r.Write("../elsewhere/go", "")
	for giveUp := time.Now().Add(time.Minute); !strings.Contains(r.picture(), `"late\n"`) && time.Now().Before(giveUp); {
		time.Sleep(10 * time.Millisecond)
	}

	plan, err := r.PlanRewind(t.Context(), r.session, filesTo(3))
	r.Must(err)
	equal(t, fates(plan), "restore a")
	plan, err = r.PlanRewind(t.Context(), r.session, filesTo(1))
	r.Must(err)
	equal(t, fates(plan), "uncertain late, restore a")
	contains(t, strings.Join(plan.Notes, "\n"), "background job")
}

func TestRewindingTheConversation(t *testing.T) {
	r := newRig(t, map[string]string{"a": fiveLines, "b": fiveLines})
	r.work("first", patching("a", "one", "1"))
	r.work("second", patching("b", "one", "1"), running("git init -q ../repository"))

	plan := r.goBack(undo.RewindRequest{Step: 3, Conversation: true})
	equal(t, plan.Message+" "+fates(plan), "second ")
	equal(t, plan.Steps, 2)
	r.model.Add(say("Seen."))
	r.run("third", event.StatusDone)
	lacks(t, r.sent(), "second")
	contains(t, r.sent(), "first", "not as they were then", "- b")

	plan = r.goBack(undo.RewindRequest{Step: 4, Files: true, Conversation: true})
	equal(t, plan.Message+fates(plan), "")
	equal(t, plan.Steps, 1)

	plan = r.goBack(undo.RewindRequest{Step: 2, Files: true, Conversation: true})
	equal(t, fates(plan), "restore b")
	contains(t, strings.Join(plan.Notes, "\n"), "in git stays")
	equal(t, stored[event.Rewound](r)[2].Notice, "")

	r.goBack(filesTo(1))
	r.model.Add(say("Seen."))
	r.run("fourth", event.StatusDone)
	contains(t, r.sent(), "The user rewound these files", "- a")

	for want, request := range map[string]undo.RewindRequest{
		"from 1 to 6": filesTo(7), "no step 0": filesTo(0), "Choose what": {Step: 1}, "no rewind": {Undoes: 1},
	} {
		_, err := r.Rewind(t.Context(), r.session, request)
		r.ExpectError(err, want)
	}
}

func TestARewindThatFailsHalfWayRecordsWhatItDid(t *testing.T) {
	r := newRig(t, map[string]string{"a": "old a\n", "b": "old b\n"})
	r.work("go", patching("a", "old", "new"), patching("b", "old", "new"))
	before := r.picture()
	racing := undo.New(undo.Options{Store: r.db, Workspace: r.Workspace, HasJob: func(string) bool { return false }, ByUser: func(_ []string, write func() error) error {
		r.Write("b", "saved just now\n")
		return write()
	}})

	plan, err := racing.Rewind(t.Context(), bareLog{r}, undo.RewindRequest{Step: 1, Files: true, Conversation: true})

	r.ExpectError(err, "b could not be changed. It changed just now. Look at it, and try again. 1 file went back, and the conversation did not.")
	equal(t, fates(plan), "blocked b, restore a")
	r.Expect("b", "saved just now\n")
	r.Write("b", "new b\n")
	r.goBack(undo.RewindRequest{Undoes: plan.EventID})
	equal(t, r.picture(), before)
}

func TestARewindThatCannotBeRecordedLeavesTheFiles(t *testing.T) {
	r := newRig(t, map[string]string{"a": "old\n"})
	r.work("go", patching("a", "old", "new"), writing("new/file", "made\n"))
	before := r.picture()
	project := undo.New(undo.Options{Store: r.db, Workspace: r.Workspace, HasJob: func(string) bool { return false }, ByUser: r.ByUser})

	_, err := project.Rewind(t.Context(), fullLog{bareLog{r}}, filesTo(1))

	r.ExpectError(err, "the disk is full")
	equal(t, r.picture(), before)
}

type fullLog struct{ bareLog }

func (fullLog) Append(...event.Payload) error { return errors.New("the disk is full") }

// bareLog appends to the rig's session past the engine.
type bareLog struct{ *rig }

func (l bareLog) ID() string { return l.session }

func (l bareLog) Append(payloads ...event.Payload) error {
	events := l.log()
	_, err := l.db.Append(l.session, events[len(events)-1].ID, payloads...)
	return err
}

func TestAForkSharesItsOriginsChangesOnlyInTheSameFolder(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "old\n"})
	r.work("go", patching("a.txt", "old", "new"))
	origin := store.SessionInfo{ID: r.session}
	var err error
	r.session, err = r.Fork(origin)
	r.Must(err)
	equal(t, r.reviewed(), "modified a.txt +1 -1")

	r.Project = workspacetest.New(t, map[string]string{"a.txt": "new\n"})
	r.Engine = r.start(false)
	r.session, err = r.Fork(origin)
	r.Must(err)
	equal(t, r.reviewed()+fates(r.goBack(filesTo(1)))+r.blamed("a.txt"), "")
	r.Expect("a.txt", "new\n")
}

func TestASessionFromBeforeCheckpointsIsReviewedAndRewound(t *testing.T) {
	r := newRig(t, nil)
	home := t.TempDir()
	r.Must(os.CopyFS(home, os.DirFS("testdata/format-1")))
	old, err := store.Open(home)
	r.Must(err)
	defer old.Close()
	sessions, err := old.Sessions("/tmp/shop")
	r.Must(err)
	events, err := old.Events(sessions[0].ID, 0)
	r.Must(err)
	// Its folder is gone, so its events move to this one.
	var original []byte
	payloads := []event.Payload{event.SessionStarted{Dir: r.Root()}}
	for _, e := range events[1:] {
		if edit, found := e.Data.(event.EditStarted); found {
			original, err = old.Blob(edit.Before)
			r.Must(err)
			_, err = r.db.PutBlob(original)
			r.Must(err)
		}
		payloads = append(payloads, e.Data)
	}
	_, err = r.db.CreateSession(r.session, r.Root(), "Old", 0, payloads...)
	r.Must(err)
	unified := stored[event.ToolStarted](r)[1].Intent.Diff.Unified
	lineOf := func(mark string) string { return strings.Split(strings.Split(unified, "\n"+mark)[1], "\n")[0] }
	r.Write("f0", strings.Replace(string(original), lineOf("-"), lineOf("+"), 1)+"the user's\n")

	equal(t, r.reviewed(), "modified f0 +1 -1")
	equal(t, r.blamed("f0"), "4-4 step 2 Fix the total. 请用制表符。")
	audit, err := r.Audit(r.session)
	r.Must(err)
	equal(t, audit[0].Ruling.By, event.ByUser)
	equal(t, audit[0].Files[0], event.ChangedFile{Path: "f0", Kind: event.Modified})
	equal(t, fates(r.goBack(filesTo(3))), "")
	equal(t, fates(r.goBack(filesTo(2))), "merge f0")
	r.Expect("f0", string(original)+"the user's\n")
}

func TestAnEditWhoseCheckpointNeverCameIsRewound(t *testing.T) {
	r := newRig(t, map[string]string{"a": "\uFEFFold\r\nend"})
	before := r.picture()
	r.work("go", patching("a", "end", "new\nend!"), writing("made", "one\r\ntwo\r\n"), patching("made", "one", "1"))
	var payloads []event.Payload
	for _, e := range r.log() {
		if _, lost := e.Data.(event.FilesChanged); !lost {
			payloads = append(payloads, e.Data)
		}
	}
	r.session = store.NewSessionID()
	_, err := r.db.CreateSession(r.session, r.Root(), "Cut short", 0, payloads...)
	r.Must(err)
	edited := r.picture()

	equal(t, r.reviewed(), "modified a +2 -1, created made +2 -0")
	plan := r.goBack(filesTo(1))
	equal(t, r.picture(), before)
	r.goBack(undo.RewindRequest{Undoes: plan.EventID})
	equal(t, r.picture(), edited)
}
