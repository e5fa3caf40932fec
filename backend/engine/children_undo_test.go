package engine_test

import (
	"os/exec"
	"testing"

	"transom/backend/event"
)

func TestWhatChildrenChangeInPlaceIsTheParents(t *testing.T) {
	r := newFamily(t, map[string]string{"a": "one\n"})
	start := r.picture()
	r.script(goal, do(patching("a", "one", "two")), do(spawning("worker", "MIDDLE")), do(patching("a", "four", "four\nfive")), say("Done."))
	r.script("MIDDLE", do(patching("a", "two", "three")), do(spawning("worker", "LEAF")), say("Did it."))
	r.script("LEAF", do(running("echo four > a; echo made > b")), say("Did it."))
	r.send(goal)
	r.settles(event.StatusDone)
	equal(t, r.reviewed(), "modified a +2 -1, created b +1 -0")
	equal(t, r.blamed("a"), "1-1 step 2 GOAL, 2-2 step 3 GOAL")
	_, err := r.Rewind(t.Context(), r.childTitled("LEAF"), filesTo(1))
	r.ExpectError(err, "Undo them there")

	// A fork shares what the child had done by then, and not what it does for its origin later.
	origin, fork := r.session, r.forkAt(r.session, 0)
	r.script("MIDDLE", do(writing("c", "later\n")), say("Did it."))
	r.delegate(use("spawn_agent", args{"agent": "worker", "prompt": "More.", "resume": r.childTitled("MIDDLE")}))
	r.session = fork
	equal(t, r.reviewed(), "modified a +2 -1, created b +1 -0")

	r.session = origin
	equal(t, fates(r.goBack(filesTo(2))), "restore a, remove b, remove c")
	r.Expect("a", "two\n")
	r.goBack(filesTo(1))
	equal(t, r.picture(), start)
}

func TestWorkersThatRunAtOnceGetWorktreesOrTakeTurns(t *testing.T) {
	for name, inGit := range map[string]bool{"in a repository": true, "in a plain folder": false} {
		t.Run(name, func(t *testing.T) {
			r := newFamily(t, map[string]string{"a": "old\n", "b": "old\n"})
			if inGit {
				r.Must(exec.Command("git", "init", "-q", r.Root()).Run())
			}
			r.script("LEFT", do(patching("a", "old", "left")), say("Did it."), do(patching("a", "left", "again")), say("Did it."))
			r.script("RIGHT", do(patching("b", "old", "right")), say("Did it."))
			r.script("LOOK", say("Saw it."))
			r.delegate(spawning("worker", "LEFT"), spawning("worker", "RIGHT"), spawning("explorer", "LOOK"))
			for _, started := range stored[event.ChildStarted](r) {
				equal(t, started.Worktree != "", inGit && started.Agent == "worker")
			}
			contains(t, r.delegate(use("spawn_agent", args{"agent": "worker", "prompt": "More.", "resume": r.childTitled("LEFT")}))[0], "is done")
			r.Expect("a", "again\n")
			r.Expect("b", "right\n")
			equal(t, fates(r.goBack(filesTo(1))), "restore a, restore b")
		})
	}
}
