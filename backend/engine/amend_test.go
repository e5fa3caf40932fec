package engine_test

import (
	"errors"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/session"
)

// askToEdit has the model change the first and the last line of a long file, and waits for the question.
func askToEdit(t *testing.T, bom, lineEnd string) (r *rig, callID string, file func(first, last string) string) {
	file = func(first, last string) string {
		return bom + first + lineEnd + strings.Repeat("same"+lineEnd, 12) + last + lineEnd
	}
	r = newRig(t, map[string]string{"a.txt": file("top", "end")},
		do(use("file_patch", args{"path": "a.txt", "edits": []args{{"search": "top", "replace": "TOP"}, {"search": "end", "replace": "END"}}})), say("Done."))
	r.set("permission.mode", "ask")
	r.send("shout")
	return r, next[event.PermissionRequested](r).CallID, file
}

func TestOnlyTheAcceptedHunksAreWrittenAndTheModelLearnsWhich(t *testing.T) {
	r, callID, file := askToEdit(t, "\uFEFF", "\r\n")
	contains(t, r.Allow(r.session, engine.Consent{CallID: callID, Hunks: []int{2}}).Error(), "no hunk 3", "has 2")
	r.Must(r.Allow(r.session, engine.Consent{CallID: callID, Hunks: []int{1}, Note: "The top stays quiet."}))
	r.ends(event.StatusDone)

	r.Expect("a.txt", file("top", "END"))
	applied, differs, _ := strings.Cut(r.lastMessage(), "How the file")
	contains(t, applied, "The user changed your edit", "+END")
	lacks(t, applied, "TOP")
	contains(t, differs, "-TOP", "+top", "The top stays quiet.")
	lacks(t, r.lastMessage(), "<transom-changed>")
	equal(t, stored[event.PermissionDecided](r)[0].Amended, event.AmendedHunks)
	started := stored[event.ToolStarted](r)[0]
	equal(t, started.Intent.Diff.Added, 1)
	equal(t, started.Intent.Tool, "file_patch")
	equal(t, started.Ruling.By, event.ByUser)
	audit, err := r.Audit(r.session)
	r.Must(err)
	contains(t, audit[0].Ruling.Reason, "The top stays quiet.")
}

func TestAnAmendedTextKeepsTheFilesLineEnds(t *testing.T) {
	r, callID, file := askToEdit(t, "", "\r\n")
	proposal, err := r.Proposal(r.session, callID)
	r.Must(err)
	text := strings.Replace(proposal.After, "TOP", "Mine", 1)
	r.Must(r.Allow(r.session, engine.Consent{CallID: callID, Text: &text}))
	r.ends(event.StatusDone)

	r.Expect("a.txt", file("Mine", "END"))
	contains(t, r.lastMessage(), "+Mine")
	blamed, err := r.Blame("a.txt")
	r.Must(err)
	contains(t, blamed[0].Summary, "amended")
	_, err = r.Proposal(r.session, callID)
	equal(t, errors.Is(err, session.ErrNotWaiting), true)
}

func TestAmendingAnEditAwayWritesNothingAndSaysSo(t *testing.T) {
	r, callID, file := askToEdit(t, "", "\n")
	text := file("top", "end")
	r.Must(r.Allow(r.session, engine.Consent{CallID: callID, Text: &text}))
	r.ends(event.StatusDone)
	r.Expect("a.txt", text)
	contains(t, r.lastMessage(), "Nothing of it was applied.")
}

func TestAcceptingEveryHunkIsNoAmendment(t *testing.T) {
	r, callID, file := askToEdit(t, "", "\n")
	r.Must(r.Allow(r.session, engine.Consent{CallID: callID, Hunks: []int{1, 0}}))
	r.ends(event.StatusDone)
	r.Expect("a.txt", file("TOP", "END"))
	lacks(t, r.lastMessage(), "The user changed")
}

func TestACommandCannotBeAmendedAndStillWaits(t *testing.T) {
	r := newRig(t, nil, do(use("shell", args{"command": "touch made"})), say("Done."))
	r.set("permission.mode", "ask")
	r.send("go")
	callID := next[event.PermissionRequested](r).CallID
	contains(t, r.Allow(r.session, engine.Consent{CallID: callID, Hunks: []int{0}}).Error(), "not an edit")
	r.Must(r.Allow(r.session, engine.Consent{CallID: callID}))
	r.ends(event.StatusDone)
	r.Expect("made", "")
}
