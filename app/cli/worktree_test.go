package cli

import (
	"encoding/json"
	"os/exec"
	"slices"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func TestARunInAWorktreeIsMergedFromTheCommandLine(t *testing.T) {
	s := newStage(t, map[string]string{"a.txt": "1\n"},
		do(use("shell", args{"command": "echo theirs > a.txt; echo new > b.txt"})), say("Done."), say("Back."))
	_, stderr := s.transom(exitUsage, "run", "--worktree", "Change it")
	contains(t, stderr, "git init")
	s.Must(exec.Command("git", "init", "-q", s.Root()).Run())
	_, stderr = s.transom(exitDone, "run", "--worktree", "--permission-mode", "auto", "Change it")
	contains(t, stderr, "transom worktree merge session-")
	s.Expect("a.txt", "1\n")

	var listed []engine.WorktreeInfo
	stdout, _ := s.transom(exitDone, "worktree", "--json")
	s.Must(json.Unmarshal([]byte(stdout), &listed))
	name, session := listed[0].Name, listed[0].Session
	stdout, _ = s.transom(exitDone, "review", session)
	contains(t, stdout, "+theirs")
	_, stderr = s.transom(exitError, "worktree", "remove", name)
	contains(t, stderr, "--force")

	s.Write("a.txt", "mine\n")
	stdout, _ = s.transom(exitNeedsUser, "worktree", "merge", name)
	contains(t, stdout, "merged    b.txt", "conflict  a.txt")
	stdout, _ = s.transom(exitDone, "worktree", "merge", name, "--markers", "a.txt")
	contains(t, stdout, "The worktree is removed.")
	s.Expect("a.txt", "<<<<<<< project\nmine\n=======\ntheirs\n>>>>>>> worktree\n")

	_, stderr = s.transom(exitError, "run", "--resume", session, "More")
	contains(t, stderr, "--fork "+session)
	s.transom(exitDone, "run", "--continue", "More")
}

func TestASecondWriterGetsAHintAndAKilledWorkersWorkSurvives(t *testing.T) {
	s := newStage(t, nil, slices.Concat(
		scripted.For("Split it", do(use("spawn_agent", args{"agent": "worker", "prompt": "Job one"}), use("spawn_agent", args{"agent": "worker", "prompt": "Job two"}))),
		scripted.For("Job one", do(use("file_write", args{"path": "a.txt", "content": "half"})), scripted.Reply{Text: "More", Hold: true}),
		scripted.For("Job two", scripted.Reply{Text: "Idle", Hold: true}), scripted.For("Hello", say("Hi.")),
	)...)
	s.Must(exec.Command("git", "init", "-q", s.Root()).Run())
	first := s.start("--permission-mode", "edits", "Split it")
	first.until(event.FilesChanged{}.Type())
	_, stderr := s.transom(exitDone, "run", "Hello")
	contains(t, stderr, "may be writing in this folder too. --worktree")
	s.Must(first.Process.Kill())
	_ = first.Wait()

	var listed []engine.WorktreeInfo
	stdout, _ := s.transom(exitDone, "worktree", "list", "--json")
	s.Must(json.Unmarshal([]byte(stdout), &listed))
	equal(t, len(listed), 1)
	s.transom(exitDone, "worktree", "merge", listed[0].Name)
	s.Expect("a.txt", "half")
}
