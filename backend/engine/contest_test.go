package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/undo"
)

// newContestRig has a repository with no commit, so that all its files are uncommitted work.
func newContestRig(t *testing.T, replies ...[]scripted.Reply) *rig {
	t.Helper()
	t.Parallel()
	r := newRig(t, map[string]string{"tax.txt": "19\n"}, slices.Concat(replies...)...)
	r.Must(exec.Command("git", "-C", r.Abs("."), "init").Run())
	r.set("sandbox.mode", "off")
	return r
}

func settingTax(marker, rate string) []scripted.Reply {
	return scripted.For(marker, do(use("shell", args{"command": "echo " + rate + " > tax.txt"})), say("The rate is "+rate+"."))
}

func (r *rig) entry(number int) (latest event.EntryEnded) {
	for _, ended := range stored[event.EntryEnded](r) {
		if ended.Number == number {
			latest = ended
		}
	}
	return latest
}

func (r *rig) entryTrees() int {
	found, err := filepath.Glob(filepath.Join(r.db.Home(), "worktrees", "*", "entry-*", "tax.txt"))
	r.Must(err)
	return len(found)
}

func (r *rig) refuses(text, want string) {
	r.t.Helper()
	r.ExpectError(r.Send(r.session, text, event.DeliverNextStep), want)
}

func TestABestOfNIsComparedOutlivesARestartAndIsKeptUndoably(t *testing.T) {
	r := newContestRig(t, settingTax("be bold", "25"), settingTax("be exact", "20"),
		scripted.For("be broken", scripted.Reply{Status: 400, Body: `{"error":{"message":"no such model"}}`}), scripted.For("What now?", say("Nothing.")))
	r.set("agent.checks", `["touch report.log; grep 20 tax.txt"]`)
	end := r.runWhole(`/best-of alpha"be bold", beta"be exact",gamma"be broken" Set the rate in @tax.txt`, event.StatusDone)
	contains(t, strings.Join(strings.Fields(end.Text), " "),
		"1 alpha · be bold done 1 file +1 -1 0/1 pass", "2 beta · be exact done 1 file +1 -1 1/1 pass", "3 gamma · be broken failed none", "2. The rate is 20.", "/keep N")
	for i, request := range r.model.Requests() {
		contains(t, r.heard(i), "Set the rate in", map[string]string{"alpha": "be bold", "beta": "be exact", "gamma": "be broken"}[request.Model])
	}
	contains(t, r.entry(1).Diffs[0].Unified, "-19\n+25")
	r.Expect("tax.txt", "19\n")
	equal(t, r.entryTrees(), 3)

	r.Close()
	r.Engine = r.start(false)
	r.refuses("/best-of 2 Again.", "is not decided")
	r.refuses("/keep 4", "from 1 to 3")
	r.refuses("/keep 3", "did not finish")
	r.refuses("/keep 0", "an entry's number")
	r.send("/keep 2")
	r.Expect("tax.txt", "20\n")
	if _, err := os.Stat(r.Abs("report.log")); err == nil {
		t.Error("what the check made came along")
	}
	equal(t, r.entryTrees(), 0)
	r.refuses("/keep 1", "kept already")

	r.send("What now?")
	r.Wait(r.session)
	contains(t, r.heard(len(r.model.Requests())-1), "Set the rate in @tax.txt", "Merged into your folder: tax.txt", "kept number 2", "The rate is 20.")
	r.Must(r.SettleReview(r.session, undo.ReviewRequest{Action: event.ReviewUndo}))
	r.Expect("tax.txt", "19\n")
}

func TestEntriesAfterTheFirstAreSetUpAtOnce(t *testing.T) {
	r := newContestRig(t, []scripted.Reply{say("Done."), say("Done."), say("Done.")})
	// The second and the third set-up wait for each other at a pipe.
	r.set("worktree.setup", "cd '"+t.TempDir()+"'; if mkdir first; then mkfifo pipe; elif mkdir second; then cat pipe; else echo >pipe; fi")
	r.runWhole("/best-of 3 Set the rate.", event.StatusDone)
	for number := 1; number <= 3; number++ {
		equal(t, r.entry(number).Result.Status, event.StatusDone)
	}
}

func TestAKeptEntryNeverOverwritesWhatTheUserChangedMeanwhile(t *testing.T) {
	r := newContestRig(t, settingTax("be low", "21"), settingTax("be high", "22"))
	r.runWhole(`/best-of "be low","be high" Set the rate.`, event.StatusDone)
	r.Write("tax.txt", "7\n")
	r.send("/keep 1")
	r.Expect("tax.txt", "7\n")
	equal(t, strings.Join(stored[event.ContestDecided](r)[0].Conflicts, " "), "tax.txt")
	equal(t, r.entryTrees(), 1)
}

func TestWhatWasAddedToAnEntryAfterItEndedIsKeptToo(t *testing.T) {
	r := newContestRig(t, []scripted.Reply{say("Which rate?"), say("Which rate?")})
	r.runWhole("/best-of 2 Set the rate.", event.StatusDone)
	folder := r.Of(r.entry(1).Result.Child).Root()
	r.Must(os.WriteFile(filepath.Join(folder, "tax.txt"), []byte("20\n"), 0o644))
	r.send("/keep 1")
	r.Expect("tax.txt", "20\n")
}

func TestAStoppedBestOfNGoesOnWhereItWasAndCanBeDiscarded(t *testing.T) {
	r := newContestRig(t, settingTax("quick", "21"),
		scripted.For("slow", settingTax("slow", "22")[0], scripted.Reply{Text: "Thinking it over", Hold: true}, say("Now it is 22.")))
	r.send(`/best-of "quick","slow" Set the rate.`)
	r.untilLive("Thinking it over")
	equal(t, next[event.EntryEnded](r).Number, 1)
	r.Stop(r.session)
	r.Wait(r.session)
	equal(t, r.entry(2).Result.Status, event.StatusCancelled)
	equal(t, r.entry(2).Files, 1)
	spent := r.entry(2).Result.Usage.InputTokens

	r.Must(r.Continue(r.session))
	r.Wait(r.session)
	equal(t, r.entry(2).Result.Text, "Now it is 22.")
	equal(t, len(r.model.Requests()), 5)
	if total := r.entry(2).Result.Usage.InputTokens; total < 2*spent {
		t.Errorf("%d tokens do not include the first %d", total, spent)
	}
	r.send("/keep none")
	r.Expect("tax.txt", "19\n")
	equal(t, r.entryTrees(), 0)
}

func TestKeepingTheFirstToFinishStopsTheOthers(t *testing.T) {
	r := newContestRig(t, settingTax("quick", "21"), scripted.For("slow", scripted.Reply{Text: "Hm", Hold: true}))
	r.send(`/best-of "quick","slow" Set the rate.`)
	next[event.EntryEnded](r)
	r.refuses("/keep 2", "has not ended")
	r.send("/keep 1")
	r.Expect("tax.txt", "21\n")
	equal(t, r.entryTrees(), 0)
}

func TestABestOfNThatCanNotBeHeldIsRefusedBeforeItBegins(t *testing.T) {
	r := newContestRig(t)
	for arguments, want := range map[string]string{
		"":                          "has had no best of N",
		"fix the bug":               "2 to 8 entries",
		"9 Go.":                     "2 to 8 entries",
		"-1 Go.":                    "2 to 8 entries",
		"a,b,c,d,e,f,g,h,i Go.":     "2 to 8 entries",
		"a,,b Go.":                  "Entry 2 can't be read",
		`a,b"never closed Go.`:      "Entry 2 can't be read",
		"a,b":                       "The message is empty",
		"a,b+nobody Go.":            "Entry 2 can't be used",
		"a,b+explorer,c+nobody Go.": "Entry 3 can't be used",
	} {
		r.refuses("/best-of "+arguments, want)
	}
	r.refuses("/keep 1", "has had no best of N")
	equal(t, len(r.log()), 0)
	_, err := r.SetMode(r.session, event.ModePlan)
	r.Must(err)
	r.refuses("/best-of 2 Go.", "Plan mode")

	r.Must(os.RemoveAll(r.Abs(".git")))
	_, err = r.StartContest(t.Context(), r.session, "Go.", make([]event.Contender, engine.MinEntries))
	r.ExpectError(err, "git init")
}
