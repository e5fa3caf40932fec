package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/knowledge"
)

func (r *rig) sheet() engine.TaskSheet {
	r.t.Helper()
	sheet, err := r.LoadTask(r.t.Context(), guide)
	r.Must(err)
	return sheet
}

// edit saves a change of the task as it was in from, and returns why that was refused.
func (r *rig) edit(from engine.TaskSheet, change func(*engine.TaskEdits)) string {
	edits := engine.TaskEdits{
		Title: from.Task.Title, Intent: from.Task.Intent, Tags: from.Task.Tags, Steps: slices.Clone(from.Plan.Steps),
		Design: from.Design.Design, Invariants: slices.Clone(from.Design.Invariants),
	}
	change(&edits)
	faults, err := r.SaveTask(guide, from.Version, edits)
	if err != nil {
		return err.Error()
	}
	var refusal strings.Builder
	for _, fault := range faults {
		refusal.WriteString(fault.Error())
	}
	return refusal.String()
}

func (r *rig) require(commands ...string) {
	r.t.Helper()
	equal(r.t, r.edit(r.sheet(), func(edits *engine.TaskEdits) {
		edits.Invariants = nil
		for i, command := range commands {
			edits.Invariants = append(edits.Invariants, knowledge.Invariant{ID: fmt.Sprint("I", i+1), Text: "It holds.", Command: command})
		}
	}), "")
}

func (r *rig) matrix() string {
	r.t.Helper()
	var rows []string
	for _, row := range r.sheet().Matrix.Rows {
		rows = append(rows, strings.TrimSuffix(string(row.State)+":"+string(row.Reason), ":"))
	}
	return strings.Join(rows, " ")
}

func TestEditsOfATaskAreSavedWholeOrNotAtAll(t *testing.T) {
	r := newTaskRig(t, nil, "one", "two")
	equal(t, r.edit(r.sheet(), func(edits *engine.TaskEdits) { edits.Tags = []string{"prose"} }), "")
	first := r.sheet()
	equal(t, fmt.Sprint(first.Task.Tags, first.Approved), "[prose] true")
	equal(t, r.edit(first, func(*engine.TaskEdits) {}), "")
	contains(t, r.edit(first, func(edits *engine.TaskEdits) { edits.Design, edits.Title = "Lost?", " " }), "title: It is missing")
	contains(t, r.edit(first, func(edits *engine.TaskEdits) {
		edits.Steps[0].DependsOn, edits.Steps[1].DependsOn = []string{"two"}, []string{"one"}
	}), "].dependsOn")
	equal(t, fmt.Sprint(r.sheet().Version == first.Version, r.sheet().Approved), "true true")

	equal(t, r.edit(first, func(edits *engine.TaskEdits) {
		edits.Title, edits.Design, edits.Steps[1].Title = "Book", "Plain.", "Second"
	}), "")
	second := r.sheet()
	equal(t, strings.Join([]string{string(second.Status), second.Task.Title, second.Design.Design, second.Plan.Steps[1].Title}, " "), "draft Book Plain. Second")
	contains(t, r.edit(first, func(edits *engine.TaskEdits) { edits.Intent = "Late" }), "has changed since")
	contains(t, r.ApproveTask(guide, first.Digest).Error(), "has changed since")

	const broken, design = "{\n\"invariants\": 7\n}", ".transom/knowledge/tasks/guide/sdd.json"
	r.Write(design, broken)
	contains(t, r.edit(r.sheet(), func(edits *engine.TaskEdits) { edits.Design, edits.Steps[0].Title = "Over it", "Half" }), "sdd.json:2: invariants")
	equal(t, r.sheet().Plan.Steps[0].Title, "Write one")
	equal(t, r.edit(r.sheet(), func(edits *engine.TaskEdits) { edits.Steps[0].Title = "First" }), "")
	contains(t, r.Verify(r.session, "gui").Error(), "sdd.json:2: invariants")
	r.Expect(design, broken)
}

func TestATaskWhoseProcessDiedIsPausedAndKeepsItsCommittedSteps(t *testing.T) {
	r := newTaskRig(t, nil, "one", "two")
	_, err := r.Knowledge().UpdateTask(knowledge.User, guide, func(task *knowledge.Task) error {
		task.Status, task.Branch = knowledge.TaskRunning, knowledge.Branch(guide)
		return nil
	})
	r.Must(err)
	r.Write(".transom/knowledge/tasks/guide/progress.json", `{"steps": [{"id": "one", "state": "done"}, {"id": "two", "state": "working"}]}`)
	equal(t, fmt.Sprint(r.Tasks().Tasks[0].Status, r.sheet().Interrupted), "pausedtrue")
	contains(t, r.edit(r.sheet(), func(edits *engine.TaskEdits) { edits.Steps[0].Title = "Other" }), `"Write one" is committed`)
	contains(t, r.edit(r.sheet(), func(edits *engine.TaskEdits) { edits.Steps = edits.Steps[1:] }), `"Write one" is committed`)
	equal(t, r.edit(r.sheet(), func(edits *engine.TaskEdits) { edits.Steps[1].Title = "Other" }), "")
	r.Must(r.CancelTask(guide))
	equal(t, r.sheet().Status, knowledge.TaskCancelled)
	r.Must(r.ReopenTask(guide))
	equal(t, fmt.Sprint(r.sheet().Status, r.sheet().Approved), "pausedfalse")
}

func TestTheMatrixHoldsUntilTheCommandOrTheFilesChange(t *testing.T) {
	r := newTaskRig(t, map[string]string{"a.txt": "good\n"}, "one")
	r.set("permission.deny", `["shell(rm *)"]`)
	r.require("grep good a.txt > found.txt", "echo it broke; exit 3", "", "rm a.txt")
	equal(t, r.matrix(), "unchecked:not_run unchecked:not_run unchecked:no_command unchecked:not_run")
	contains(t, r.pass("/verify", event.StatusLimit).Text, "1 verified, 1 failing, 2 unchecked", "    it broke")
	const current = "verified failing unchecked:no_command unchecked:denied"
	equal(t, r.matrix(), current)
	equal(t, r.sheet().Matrix.Rows[0].Last.Commit, r.git("rev-parse", "--short=7", "HEAD"))

	r.git("add", ".")
	r.git("commit", "-m", "The same files")
	equal(t, r.matrix(), current)
	r.Write("a.txt", "bad\n")
	equal(t, r.matrix(), "unchecked:code_changed unchecked:code_changed unchecked:no_command unchecked:denied")
	r.Write("a.txt", "good\n")
	r.require("grep good a.txt > found.txt", "true")
	equal(t, r.matrix(), "verified unchecked:command_changed")

	// An edit during the run leaves it unknown which files were checked.
	r.require("echo more >> a.txt")
	r.pass("/verify guide", event.StatusDone)
	equal(t, r.matrix(), "unchecked:code_changed")
	equal(t, len(r.model.Requests()), 0)
	_, err := r.SetMode(r.session, event.ModePlan)
	r.Must(err)
	r.ExpectError(r.Verify(r.session, ""), "Switch to Work")
}

func TestAStopKeepsTheResultsBeforeIt(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	_, err := r.Knowledge().CreateTask(knowledge.User, knowledge.Task{Title: "Guide"})
	r.Must(err)
	r.require("true", "echo waiting; sleep 600", "true")
	r.send("/verify")
	r.untilLive("waiting")
	r.Stop(r.session)
	r.ends(event.StatusCancelled)
	equal(t, r.matrix(), "verified unchecked:not_run unchecked:not_run")
	r.Write("outside-git.txt", "new")
	equal(t, r.matrix(), "unchecked:code_changed unchecked:not_run unchecked:not_run")
}

func TestATaskIsVerifiedOnItsBranchUntilThatIsMerged(t *testing.T) {
	r := newTaskRig(t, map[string]string{"a.txt": "a\n"}, "one")
	r.require("test -f one && touch built")
	r.Must(r.ApproveTask(guide, ""))
	r.pass("/agent guide", event.StatusDone, stepWriting("one"), reviewing(true))
	equal(t, fmt.Sprint(r.matrix(), r.sheet().Unmerged), "verifiedtrue")
	diffs, err := r.StepDiffs(t.Context(), guide, "one")
	r.Must(err)
	equal(t, fmt.Sprint(diffs), fmt.Sprint([]event.Diff{{Path: "one", Unified: "@@ -0,0 +1 @@\n+text\n", Added: 1, Created: true}}))
	contains(t, r.edit(r.sheet(), func(edits *engine.TaskEdits) { edits.Steps = nil }), "The task is done")

	r.require("test -f one")
	r.pass("/verify", event.StatusDone)
	r.Write("a.txt", "the user's own\n")
	equal(t, r.matrix(), "verified")
	_, err = r.MergeTask(t.Context(), "", guide)
	r.Must(err)
	equal(t, fmt.Sprint(r.matrix(), r.sheet().Unmerged), "unchecked:code_changedfalse")
	r.Write("a.txt", "a\n")
	equal(t, r.matrix(), "verified")
}
