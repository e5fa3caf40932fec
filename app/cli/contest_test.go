package cli

import (
	"os/exec"
	"slices"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func TestABestOfNIsKilledGoesOnAndIsKeptFromTheCommandLine(t *testing.T) {
	writing := func(rate string) scripted.Reply {
		return do(use("file_write", args{"path": "tax.txt", "content": rate}))
	}
	s := newStage(t, nil, slices.Concat(
		scripted.For("quick", writing("21\n"), say("It is 21.")),
		scripted.For("slow", writing("20\n")))...)
	request := []string{"--permission-mode", "edits", `/best-of "quick","slow" Set the rate.`}
	_, stderr := s.transom(exitError, append([]string{"run"}, request...)...)
	contains(t, stderr, "git init")
	s.Must(exec.Command("git", "-C", s.Root(), "init").Run())

	thinking := make(chan struct{})
	s.Model.Respond(func(scripted.Request) scripted.Reply {
		close(thinking)
		return scripted.Reply{Text: "Hm", Hold: true}
	})
	killed := s.start(request...)
	killed.until(event.EntryEnded{}.Type())
	<-thinking
	s.Must(killed.Process.Kill())
	_ = killed.Wait()

	s.Model.Add(say("It is 20."))
	stdout, _ := s.transom(0, "run", "--continue", "--permission-mode", "edits")
	contains(t, stdout, "Status", "1 file +1 -0", "1. It is 21.", "2. It is 20.", "/keep N")
	stdout, _ = s.transom(0, "run", "--continue", "/keep 2")
	contains(t, stdout, "Entry 2 was kept")
	s.Expect("tax.txt", "20\n")
}

func TestWorkThatStaysRejectedExitsAsALimit(t *testing.T) {
	s := newStage(t, nil, do(use("file_write", args{"path": "a.txt", "content": "half"})), say("Done."),
		do(use("review_submit", args{"approved": false, "findings": []string{"The other half is missing."}})), say("Judged."))
	stdout, stderr := s.transom(exitNeedsUser, "run", "--permission-mode", "edits", "--set", "evaluator.enabled=true", "--set", "evaluator.maxRounds=1", "Write both halves.")
	equal(t, stdout, "Done.\n")
	contains(t, stderr, "Evaluating the work, round 1 of 1", "  - The other half is missing.", "still rejected")
}
