package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func (s *stage) runGit(arguments ...string) string {
	s.t.Helper()
	command := exec.Command("git", arguments...)
	command.Dir, command.Env = s.Root(), s.Env
	output, err := command.CombinedOutput()
	if err != nil {
		s.t.Fatalf("git %q: %v\n%s", arguments, err, output)
	}
	return strings.TrimRight(string(output), "\n")
}

func (s *stage) commitAll() {
	s.runGit("init", "--initial-branch=main")
	s.runGit("config", "user.name", "Ada")
	s.runGit("config", "user.email", "ada@example.com")
	s.runGit("add", ".")
	s.runGit("commit", "-m", "Begin")
}

// planGuide has the model plan the task write-a-guide, with a step for each name.
func (s *stage) planGuide(invariant string, names ...string) (stdout string) {
	s.t.Helper()
	var steps []args
	for _, name := range names {
		steps = append(steps, args{"id": name, "title": "Write " + name, "description": "Notes for the worker.", "criteria": []string{name + " is explained"}})
	}
	s.Model.Add(do(
		use("task_write", args{"title": "Write a guide", "intent": "Readers need a guide."}),
		use("sdd_write", args{"design": "One file for each part.", "invariants": []args{{"id": "whole", "text": "The guide is whole.", "command": invariant}}}),
		use("plan_write", args{"steps": steps}),
	), say("The plan is ready."))
	stdout, _ = s.transom(0, "run", "--mode", "plan", "Plan a guide.")
	return stdout
}

func writes(path, content string) scripted.Call {
	return use("file_write", args{"path": path, "content": content})
}

func handsIn(message string, files []string, work ...scripted.Call) []scripted.Reply {
	return []scripted.Reply{do(append(work, use("step_submit", args{"files": files, "message": message}))...), say("The worker's own words.")}
}

func judges(approved bool, findings ...string) []scripted.Reply {
	return []scripted.Reply{do(use("review_submit", args{"approved": approved, "summary": "Judged.", "findings": findings})), say("Judged.")}
}

// killAfter plays the replies, and kills the run with SIGKILL while it waits for the next one.
func (s *stage) killAfter(replies []scripted.Reply, arguments ...string) {
	s.t.Helper()
	asked, ended := make(chan struct{}), make(chan error, 1)
	s.Model.Add(replies...)
	s.Model.Respond(func(scripted.Request) scripted.Reply {
		close(asked)
		return scripted.Reply{Text: "Thinking", Hold: true}
	})
	var output strings.Builder
	command := s.command(arguments...)
	command.Stderr = &output
	s.Must(command.Start())
	go func() { ended <- command.Wait() }()
	select {
	case <-asked:
	case err := <-ended:
		s.t.Fatalf("the run ended early: %v\n%s", err, &output)
	}
	_, busy := s.transom(1, "run", "--mode", "execute")
	contains(s.t, busy, "is being carried out in session")
	s.Must(command.Process.Kill())
	<-ended
	s.Model.Respond(nil)
}

func (s *stage) branchLog() string {
	return s.runGit("-c", "core.quotePath=false", "log", "--reverse", "--no-renames", "--name-status", "--format=%s", "main..task/write-a-guide")
}

var execute = []string{"run", "--mode", "execute", "--permission-mode", "auto"}

func TestAPlanOfThreeStepsSurvivesARejectionAndAKill(t *testing.T) {
	s := newStage(t, map[string]string{"index.md": "old\n", "old.md": "moved\n", "dirty.md": "committed\n", "staged.md": "committed\n"})
	s.commitAll()
	s.Write("dirty.md", "the user's edit\n")
	s.Write("staged.md", "the user's staged edit\n")
	s.runGit("add", "staged.md")
	s.Write("untracked.md", "the user's new file\n")
	usersWork := func() string {
		return s.runGit("status", "--short", "--branch", "--", ":!.transom") + s.runGit("diff") + s.runGit("diff", "--cached")
	}
	before := usersWork()

	contains(t, s.planGuide("test -f three.md && test ! -e scratch.txt", "one", "two", "three"),
		"Task: write-a-guide", "transom run --mode execute --task write-a-guide --approve")
	_, refusal := s.transom(3, execute...)
	contains(t, refusal, "not approved", "--approve")

	s.killAfter(slices.Concat(
		handsIn("Add one", []string{"one.md"}, writes("one.md", "one\n"), writes("scratch.txt", "notes\n")), judges(true),
		handsIn("Add two", []string{"two.md"}, writes("two.md", "TODO\n")), judges(false, "two.md is a stub"),
		[]scripted.Reply{do(writes("two.md", "two\n"))},
	), append(execute, "--approve")...)
	equal(t, s.branchLog(), "Add one\n\nA\tone.md")
	status, _ := s.transom(0, "run", "/task-status")
	contains(t, status, "interrupted, 1 of 3 steps committed")

	resumed := len(s.Model.Requests())
	s.Model.Add(slices.Concat(
		handsIn("Add two", []string{"two.md"}), judges(true),
		handsIn("Add three", []string{"index.md", "old.md", "three.md"}, use("shell", args{"command": "mv old.md three.md && echo new > index.md"})), judges(true),
	)...)
	stdout, stderr := s.transom(0, execute...)
	contains(t, stdout, "3 commits on task/write-a-guide", "1 verified", "git merge task/write-a-guide")
	contains(t, stderr, "uncommitted work in 3 files", "Step 2 of 3: Write two", "Back in Work mode")
	equal(t, s.branchLog(), "Add one\n\nA\tone.md\nAdd two\n\nA\ttwo.md\nAdd three\n\nM\tindex.md\nD\told.md\nA\tthree.md")
	equal(t, s.runGit("show", "task/write-a-guide:two.md"), "two")
	equal(t, usersWork(), before)
	s.Expect("untracked.md", "the user's new file\n")

	requests := s.Model.Requests()
	contains(t, string(requests[resumed].Raw), "TODO", "two.md is a stub", "The work was interrupted") // the same worker
	review := requests[resumed+2]
	contains(t, string(review.Raw), "two is explained", "+two")
	equal(t, len(review.Tools), 1)
	for _, hidden := range []string{"own words", "Notes for the worker", "Readers need", "One file for each", "scratch.txt", "one is explained", "Add two"} {
		equal(t, strings.Contains(string(review.Raw), hidden), false)
	}
	reviews, _ := filepath.Glob(s.Abs(".transom/knowledge/tasks/write-a-guide/steps/*/review-*.json"))
	equal(t, len(reviews), 4)
	leftovers, _ := filepath.Glob(filepath.Join(s.Home, "tasks/*/write-a-guide/leftovers/scratch.txt"))
	equal(t, len(leftovers), 1)
	equal(t, strings.Count(s.runGit("worktree", "list"), "\n"), 0)

	s.transom(0, "run", "/merge")
	s.Expect("three.md", "moved\n")
	equal(t, usersWork(), before)
}

func TestAKillInTheWorkerTheReviewOrTheCommitLeavesOneReviewedCommit(t *testing.T) {
	s := newStage(t, map[string]string{"index.md": "index\n"})
	s.commitAll()
	s.planGuide("true", "one")
	trusted := append(slices.Clone(execute), "--approve", "--trust", "--set", "sandbox.mode=off")

	ownCommit := "echo one > one.md && echo stray > stray.md && git add . && git commit -qm Mine -m 'Transom-Task: write-a-guide' -m 'Transom-Step: one' && git switch -qc elsewhere"
	s.killAfter([]scripted.Reply{do(use("shell", args{"command": ownCommit}))}, trusted...)
	contains(t, s.branchLog(), "Mine")
	for _, lock := range []string{"worktrees/task-write-a-guide/index", "worktrees/task-write-a-guide/HEAD", "refs/heads/task/write-a-guide"} {
		s.Write(".git/"+lock+".lock", "") // as a git leaves them that dies with Transom
	}
	s.killAfter(handsIn("Add one", []string{"one.md"}), trusted...)
	equal(t, s.branchLog(), "")

	// The hook kills Transom when the commit is made, and before it can write that down.
	pid := filepath.Join(t.TempDir(), "pid")
	s.Must(os.WriteFile(s.Abs(".git/hooks/post-commit"), []byte("#!/bin/sh\nuntil test -s '"+pid+"'; do :; done\nkill -9 $(cat '"+pid+"')\n"), 0o755))
	s.Model.Add(judges(true)...)
	killed := s.command(trusted...)
	s.Must(killed.Start())
	s.Must(os.WriteFile(pid, []byte(strconv.Itoa(killed.Process.Pid)), 0o600))
	s.ExpectError(killed.Wait(), "killed")
	s.Must(os.Remove(s.Abs(".git/hooks/post-commit")))

	asked := len(s.Model.Requests())
	_, ended := s.runJSON(0, trusted[1:]...)
	contains(t, ended.Text, "1 commit on")
	equal(t, s.branchLog(), "Add one\n\nA\tone.md")
	equal(t, len(s.Model.Requests()), asked)
}

func TestAPlanIsCarriedOutInAnEmptyFolder(t *testing.T) {
	s := newStage(t, nil)
	s.Must(os.WriteFile(filepath.Join(s.UserHome, ".gitconfig"), []byte("[user]\nuseConfigOnly = true\n"), 0o600))
	s.planGuide("test -f missing.md", "one")
	s.Model.Add(slices.Concat(handsIn("Add one", []string{"one.md"}, writes("one.md", "one\n")), judges(true))...)
	_, ended := s.runJSON(3, append(execute[1:], "--approve")...)
	equal(t, ended.Problem.Code, event.ProblemRejected)
	contains(t, ended.Text, "1 failing", "The files are in your folder")
	s.Expect("one.md", "one\n")
	equal(t, s.runGit("log", "-1", "--format=%an: %s"), "Transom: Add one")

	s.Model.Add(do(use("task_read", nil)), do(use("plan_write", args{"steps": []args{
		{"id": "one", "title": "Write one", "description": "Notes for the worker.", "criteria": []string{"one is explained"}},
		{"id": "two", "title": "Write two", "criteria": []string{"two is explained"}},
	}})), say("One more step."))
	s.transom(0, "run", "--mode", "plan", "--task", "write-a-guide", "Mend it.")
	s.Model.Add(slices.Concat(handsIn("Add two", []string{"two.md"}, writes("two.md", "two\n")), judges(true))...)
	_, stderr := s.transom(3, append(execute, "--approve")...)
	contains(t, stderr, "To mend it: transom run --mode plan --task write-a-guide")
}

func TestFilesThatAreInNoCommitNeedTheUsersWord(t *testing.T) {
	s := newStage(t, map[string]string{"notes.md": "mine\n", ".env": "KEY=1\n"})
	_, ended := s.runJSON(3, "--mode", "execute")
	equal(t, ended.Status, event.StatusNeedsInput)
	for _, misuse := range [][]string{{"--mode", "auto", "x"}, {"--approve", "x"}, {"--mode", "plan"}, {"--mode", "execute", "--task", "nothing"}} {
		s.transom(2, append([]string{"run"}, misuse...)...)
	}
	s.planGuide("true", "one")
	_, stderr := s.transom(3, append(execute, "--approve")...)
	contains(t, stderr, "notes.md", "--task write-a-guide --permission-mode auto --commit-existing")
	_, err := os.Stat(s.Abs(".git"))
	equal(t, os.IsNotExist(err), true)

	s.Model.Add(slices.Concat(handsIn("Add one", []string{"one.md"}, writes("one.md", "one\n")), judges(true))...)
	s.transom(0, append(execute, "--commit-existing")...)
	equal(t, s.runGit("ls-tree", "-r", "--name-only", "main"), "notes.md")
	equal(t, s.branchLog(), "Add one\n\nA\tone.md")
}
