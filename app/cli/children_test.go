package cli

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func delegating(arguments args) scripted.Reply {
	arguments["agent"] = "worker"
	return do(use("spawn_agent", arguments))
}

func startedChild(events []event.Event) (root, child string) {
	for _, e := range events {
		if started, ok := e.Data.(event.ChildStarted); ok {
			return e.Session, started.Child
		}
	}
	return "", ""
}

func TestAChildThatNeedsTheUserPausesTheRunUntilItIsResumed(t *testing.T) {
	s := newStage(t, map[string]string{"a.txt": "old\n"}, delegating(args{"prompt": "Change a.txt"}), patchA)
	events, paused := s.runJSON(3, "go")
	root, child := startedChild(events)
	equal(t, paused.Session, root)
	contains(t, paused.Problem.Cause, "The sub-agent worker has paused.", "Edit a.txt")
	equal(t, slices.ContainsFunc(events, func(e event.Event) bool { return e.Session == child && e.Type == event.PermissionRequested{}.Type() }), true)

	s.Model.Add(delegating(args{"prompt": "Go on", "resume": child}), patchA, say("The child's words."), say("Changed it."))
	stdout, stderr := s.transom(0, "run", "--resume", root, "--permission-mode", "edits")
	equal(t, stdout, "Changed it.\n")
	contains(t, stderr, "→ worker 1: Go on\n  [worker 1] ✓ Edited a.txt  +1 −1\n✓ worker 1 (session "+child, "Session "+root)
	s.Expect("a.txt", "new\n")

	s.Model.Add(say("Because you asked."))
	_, direct := s.runJSON(0, "--resume", child, "Why?")
	equal(t, direct.Session+" "+direct.Text, child+" Because you asked.")
}

func TestAKilledChildIsClosedAndItsChangesAreRewoundWithItsParent(t *testing.T) {
	s := newStage(t, map[string]string{"a.txt": "old\n"}, delegating(args{"prompt": "Change a.txt"}), patchA,
		do(use("shell", args{"command": "echo cut > a.txt; kill -9 $PPID"})), say("Going on."))
	run := s.start("--permission-mode", "auto", "--set", "sandbox.mode=off", "go")
	root, child := startedChild([]event.Event{run.until(event.ChildStarted{}.Type())})
	for run.lines.Scan() {
	}
	_ = run.Wait()
	s.Expect("a.txt", "cut\n")

	events, last := s.runJSON(0, "--resume", root, "go on")
	equal(t, last.Text+" "+last.Session, "Going on. "+root)
	var closed []string
	for _, e := range events {
		if e.Type == (event.ChildEnded{}).Type() || e.Type == (event.RunEnded{}).Type() {
			closed = append(closed, fmt.Sprint(e.Type, " ", e.Session == child))
		}
	}
	equal(t, strings.Join(closed, ", "), "child_ended false, run_ended false, run_ended true, run_ended false")
	contains(t, string(s.Model.Requests()[3].Raw), "Its sub-agent is "+child)
	s.transom(0, "rewind", root, "--step", "1", "--force")
	s.Expect("a.txt", "old\n")
}

func TestQuestionsOfSeveralChildrenComeOneAtATime(t *testing.T) {
	var queue turns
	var shown []string
	for _, e := range []event.Event{
		{Session: "a", Data: event.PermissionRequested{CallID: "1"}},
		{Session: "b", Data: event.QuestionAsked{CallID: "1"}},
		{Session: "c", Data: event.PermissionRequested{CallID: "1"}},
		{Session: "b", Data: event.QuestionAnswered{CallID: "1", TimedOut: true}},
		{Session: "a", Data: event.PermissionDecided{CallID: "1"}},
		{Session: "c", Data: event.RunEnded{}},
	} {
		due, asks := queue.take(e)
		var sessions strings.Builder
		for _, each := range due {
			sessions.WriteString(each.Session)
		}
		if asks {
			sessions.WriteString("?" + queue.asked.Session)
		}
		shown = append(shown, sessions.String())
	}
	equal(t, strings.Join(shown, "|"), "a?a||||bc?c|bac")
}
