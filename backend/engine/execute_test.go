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
	"transom/backend/knowledge"
	"transom/backend/llm/scripted"
	"transom/backend/store"
)

const guide = "guide"

// taskRig has a repository, and in it an approved task with a step for each name.
type taskRig struct{ *rig }

func newTaskRig(t *testing.T, files map[string]string, names ...string) taskRig {
	t.Helper()
	t.Parallel()
	r := taskRig{newRig(t, files)}
	r.set("sandbox.mode", "off")
	r.git("init", "--initial-branch=main")
	r.Write(".git/config", "[user]\nname = Ada\nemail = ada@example.com\n[commit]\ngpgsign = false\n[core]\nquotePath = false\nhooksPath = "+filepath.ToSlash(r.Abs(".git/hooks"))+"\n")
	r.git("add", ".")
	r.git("commit", "--allow-empty", "-m", "Begin")
	k := r.Knowledge()
	_, err := k.CreateTask(knowledge.User, knowledge.Task{Title: "Guide"})
	r.Must(err)
	_, err = k.UpdatePlan(knowledge.User, guide, func(plan *knowledge.Plan) error {
		for _, name := range names {
			plan.Steps = append(plan.Steps, knowledge.PlanStep{ID: name, Title: "Write " + name, Criteria: []string{name + " is there"}})
		}
		return nil
	})
	r.Must(err)
	r.Must(r.ApproveTask(guide, ""))
	return r
}

func (r taskRig) git(arguments ...string) string {
	r.t.Helper()
	output, err := exec.Command("git", append([]string{"-C", r.Root()}, arguments...)...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %q: %v\n%s", arguments, err, output)
	}
	return strings.TrimRight(string(output), "\n")
}

func (r taskRig) Root() string { return r.Workspace.Root() }

func (r taskRig) commits() string {
	return r.git("log", "--reverse", "--no-renames", "--name-status", "--format=%s", "main..task/guide")
}

// pass sends a message, plays the replies, and returns how the session's own run ended.
func (r taskRig) pass(text string, want event.Status, replies ...[]scripted.Reply) event.RunEnded {
	r.t.Helper()
	r.model.Add(slices.Concat(replies...)...)
	r.send(text)
	return r.finished(want)
}

func (r taskRig) finished(want event.Status) event.RunEnded {
	r.t.Helper()
	r.Wait(r.session)
	ends := stored[event.RunEnded](r.rig)
	last := ends[len(ends)-1]
	if last.Status != want {
		r.t.Fatalf("the run ended as %s (%v), want %s", last.Status, last.Problem, want)
	}
	return last
}

// sent is everything that the model was sent, from a request on.
func (r taskRig) sent(from int) string {
	var all strings.Builder
	for _, request := range r.model.Requests()[from:] {
		for _, message := range request.Messages {
			all.WriteString(message.Text + "\n")
		}
	}
	return all.String()
}

func (r taskRig) trustWith(hook, script string) {
	r.Must(os.MkdirAll(r.Abs(".git/hooks"), 0o755))
	r.Must(os.WriteFile(r.Abs(".git/hooks/"+hook), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
	trust, err := r.config.Trust(r.Root())
	r.Must(err)
	r.Must(r.config.SetTrust(r.Root(), trust.Version, true))
}

func submit(files ...string) scripted.Call {
	return use("step_submit", args{"files": files, "message": "Add " + files[0]})
}

// stepDoing runs a command, and hands in the files.
func stepDoing(command string, files ...string) []scripted.Reply {
	return []scripted.Reply{do(use("shell", args{"command": command}), submit(files...)), say("Done.")}
}

func stepWriting(name string) []scripted.Reply { return stepDoing("echo text >> "+name, name) }

func reviewing(approved bool, findings ...string) []scripted.Reply {
	return []scripted.Reply{do(use("review_submit", args{"approved": approved, "findings": findings})), say("Judged.")}
}

func TestOnlyChangedFilesByTheirExactNamesAreCommitted(t *testing.T) {
	r := newTaskRig(t, map[string]string{".gitignore": "*.log\n", "box/in.txt": "in\n", "kept.txt": "kept\n"}, "one")
	odd := []string{"*.txt", ":(top)a", "-n", "é 語.md", "box", "box/in.txt"}
	work := `for f in '*.txt' ':(top)a' -n 'é 語.md' other.txt .env; do echo x > "./$f"; done; rm -r box; echo x > box; echo changed > kept.txt`
	end := r.pass("/agent guide", event.StatusDone, []scripted.Reply{
		do(use("shell", args{"command": work}), use("file_write", args{"path": "notes.log", "content": "ignored\n"})),
		do(submit("../out"), submit("."), submit("o*.txt"), submit("notes.log"), submit(".env"), submit("box"), submit(".transom/knowledge/registry.json")),
		do(use("step_submit", args{"files": odd, "message": "Odd\n\nTransom-Step: forged", "learned": []string{"Names are odd here."}})), say("Done."),
	}, reviewing(true))
	contains(t, r.sent(0), "../out is not in the project", "not a changed file: .", "not a changed file: o*.txt", "not a changed file: notes.log",
		".env may hold secrets", "take the place of box/in.txt", "among the project's knowledge", "will NOT be committed or reviewed: .env, kept.txt, other.txt")
	equal(t, r.commits(), "Odd\n\nA\t*.txt\nA\t-n\nA\t:(top)a\nA\tbox\nD\tbox/in.txt\nA\té 語.md")
	equal(t, r.git("log", "-1", "--format=%b", "task/guide"), "Transom-Task: guide\nTransom-Step: one")
	done := stored[event.ExecutionDone](r.rig)[0]
	for name, want := range map[string]string{"other.txt": "x\n", ".env": "x\n", "kept.txt": "changed\n", "notes.log": "ignored\n"} {
		kept, err := os.ReadFile(filepath.Join(done.Leftovers, name))
		r.Must(err)
		equal(t, string(kept), want)
	}
	contains(t, end.Text, done.Leftovers)
	task, err := r.Knowledge().Task(guide)
	r.Must(err)
	equal(t, strings.Join(task.Learned, ""), "Names are odd here.")

	r.pass("What happened?", event.StatusDone, []scripted.Reply{say("It is done.")})
	contains(t, r.sent(len(r.model.Requests())-1), "“Guide” is done")
}

func TestAStepThatKeepsComingBackPausesAndTakesGuidance(t *testing.T) {
	r := newTaskRig(t, nil, "one")
	r.set("plan.maxRounds", "2")
	r.set("agent.checks", `["test -f fixed"]`)
	end := r.pass("/agent guide", event.StatusLimit, stepWriting("a.md"), stepDoing("touch fixed", "a.md"), reviewing(false, "a.md is too short"))
	contains(t, end.Problem.Error(), "sent back 2 times", "a.md is too short", "Send a message")
	contains(t, r.sent(2), "`test -f fixed` failed")
	equal(t, r.commits(), "")

	asked := len(r.model.Requests())
	end = r.pass("Make it longer.", event.StatusNeedsInput, []scripted.Reply{say("No."), say("It can't be done.")})
	contains(t, r.sent(asked), "Make it longer.", "a.md is too short")
	contains(t, end.Problem.Cause, "It can't be done.")

	r.set("plan.maxDiffBytes", "1000")
	end = r.pass("/agent", event.StatusLimit, stepDoing("seq 999 > a.md", "a.md"))
	contains(t, end.Problem.Error(), "too large to review", "plan.maxDiffBytes")
	asked = len(r.model.Requests())
	r.pass("Put that in the lock file.", event.StatusDone, stepDoing("mv a.md go.sum; echo short > a.md", "a.md", "go.sum"), reviewing(true))
	contains(t, r.sent(asked+2), "lock files change too, and are not shown: go.sum", "+short")
	equal(t, r.commits(), "Add a.md\n\nA\ta.md\nA\tgo.sum")
	children := stored[event.ChildStarted](r.rig)
	for _, child := range children {
		equal(t, child.Agent == "worker", child.Child == children[0].Child)
	}
	_, err := r.SetMode(children[0].Child, event.ModePlan)
	r.ExpectError(err, "A sub-agent has the mode")
	r.ExpectError(r.Execute(children[0].Child, engine.TaskStart{Task: guide}), "A sub-agent has the mode")
}

func TestHooksAndSigningCannotChangeWhatWasReviewed(t *testing.T) {
	r := newTaskRig(t, nil, "one")
	r.git("config", "gpg.program", "false")
	r.git("config", "gpg.format", "openpgp")
	r.trustWith("pre-commit", "grep -q bad a.md && { echo 'no bad words'; exit 1; }\ngrep -q tidy a.md || { echo tidy >> a.md; git add a.md; }")
	r.set("plan.maxRounds", "2")
	r.pass("/agent guide", event.StatusLimit, stepDoing("echo bad > a.md", "a.md"), reviewing(true), stepDoing("echo good > a.md", "a.md"), reviewing(true))
	equal(t, r.commits(), "")

	r.git("config", "commit.gpgsign", "true")
	end := r.pass("/agent", event.StatusError, stepDoing("true", "a.md"), reviewing(true))
	contains(t, r.sent(0), "no bad words", "The hook changed a.md")
	contains(t, end.Problem.Cause, "could not be committed", "sign")
	r.git("config", "commit.gpgsign", "false")
	r.pass("/agent", event.StatusDone)
	equal(t, r.git("show", "task/guide:a.md"), "good\ntidy")
}

func TestACommitThatWouldRunHooksIsAskedAboutLikeACommand(t *testing.T) {
	r := newTaskRig(t, nil, "one")
	r.trustWith("pre-commit", "sh a.md")
	r.set("permission.mode", "edits")
	r.model.Add(slices.Concat([]scripted.Reply{do(use("file_write", args{"path": "a.md", "content": "true\n"}), submit("a.md")), say("Done.")}, reviewing(true))...)
	r.send("/agent guide")
	asked := next[event.PermissionRequested](r.rig)
	equal(t, r.commits(), "")
	r.Must(r.Decide(r.session, event.PermissionDecided{CallID: asked.CallID, Allowed: true}))
	r.finished(event.StatusDone)
	equal(t, r.commits(), "Add a.md\n\nA\ta.md")
}

func TestTheUsersRulesHoldForAPlansCommits(t *testing.T) {
	r := newTaskRig(t, nil, "one")
	r.set("permission.mode", "read-only")
	contains(t, r.pass("/agent guide", event.StatusNeedsInput).Problem.Cause, "read-only")
	r.set("permission.mode", "edits")
	r.set("permission.deny", `["shell(git commit)"]`)
	contains(t, r.pass("/agent", event.StatusNeedsInput).Problem.Cause, "shell(git commit)")
	equal(t, r.git("branch", "--list", "task/*"), "")

	r.set("permission.deny", `[]`)
	r.set("permission.ask", `["shell(git commit)"]`)
	r.model.Add(slices.Concat([]scripted.Reply{do(use("file_write", args{"path": "a.md", "content": "a\n"}), submit("a.md")), say("Done.")}, reviewing(true))...)
	for _, allowed := range []bool{false, true} {
		equal(t, strings.Contains(r.git("log", "--all", "--format=%s"), "Add a.md"), false)
		r.send("/agent")
		asked := next[event.PermissionRequested](r.rig)
		equal(t, asked.Intent.Command, "git commit -m 'Add a.md' -- a.md")
		r.Must(r.Decide(r.session, event.PermissionDecided{CallID: asked.CallID, Allowed: allowed}))
		r.Wait(r.session)
	}
	r.finished(event.StatusDone)
	equal(t, r.commits(), "Add a.md\n\nA\ta.md")
}

func TestPauseEndsTheStepInHandAndStopKeepsItsWork(t *testing.T) {
	r := newTaskRig(t, nil, "one", "two")
	first := stepWriting("a.md")
	first[1] = scripted.Reply{Text: "First.", Hold: true}
	r.model.Add(slices.Concat(first, stepWriting("a.md"), reviewing(true))...)
	r.send("/agent guide")
	r.untilLive("First.")
	r.send("Two lines, please.")
	r.Must(r.Pause(r.session))
	r.model.Release()
	r.finished(event.StatusNeedsInput)
	contains(t, r.sent(2), "Two lines, please.")
	equal(t, r.commits(), "Add a.md\n\nA\ta.md")

	r.model.Add(do(use("shell", args{"command": "echo b > b.md"})), scripted.Reply{Text: "Second.", Hold: true})
	r.Must(r.Continue(r.session))
	r.untilLive("Second.")
	_, err := r.SetMode(r.session, event.ModePlan)
	r.Must(err)
	r.finished(event.StatusCancelled)

	// A committed step stays as it is, and a change to the rest needs a new approval.
	one, two := args{"id": "one", "title": "Other", "criteria": []string{"x"}}, args{"id": "two", "title": "Write b", "criteria": []string{"b is there"}, "dependsOn": []string{"one"}}
	r.pass("Change it.", event.StatusDone, []scripted.Reply{
		do(use("task_read", nil), use("plan_write", args{"steps": []args{one, two}}), use("plan_write", args{"steps": []args{two}})), say("Changed."),
	})
	contains(t, r.sent(0), "steps[0]: the step one is committed", "approval is withdrawn")
	r.ExpectError(r.Send(r.session, "/agent", event.DeliverNextStep), "has changed since it was approved")
	r.send("/approve")

	// Another session has a new worker go on with what is in the worktree.
	r.session = store.NewSessionID()
	asked := len(r.model.Requests())
	r.pass("/agent guide", event.StatusDone, stepDoing("true", "b.md"), reviewing(true))
	contains(t, r.sent(asked), "Another worker began this step", "b is there")
	equal(t, r.commits(), "Add a.md\n\nA\ta.md\nAdd b.md\n\nA\tb.md")
	mode, err := r.Mode(r.session)
	r.Must(err)
	equal(t, mode, engine.SessionMode{Mode: event.ModeWork})
}

func TestAMergeIsWholeOrNothingAndSparesUncommittedWork(t *testing.T) {
	r := newTaskRig(t, map[string]string{"a.md": "a\n", "mine.md": "mine\n"}, "one")
	merge := func() error { return r.Send(r.session, "/merge", event.DeliverNextStep) }
	r.ExpectError(merge(), "nothing to merge")
	r.pass("/agent guide", event.StatusDone, stepWriting("a.md"), reviewing(true))

	r.Write("a.md", "a\nthe user's\n")
	r.ExpectError(merge(), "uncommitted changes in a.md")
	r.git("commit", "-m", "Clash", "a.md")
	r.ExpectError(merge(), "both branches changed a.md")
	r.Expect("a.md", "a\nthe user's\n")

	r.Write("a.md", "a\n")
	r.git("commit", "-m", "Make way", "a.md")
	r.Write("mine.md", "staged\n")
	r.git("add", "mine.md")
	r.Write("mine.md", "unstaged\n")
	r.Must(merge())
	r.Expect("a.md", "a\ntext\n")
	r.Expect("mine.md", "unstaged\n")
	equal(t, r.git("show", ":mine.md", "HEAD:mine.md"), "staged\nmine")
	equal(t, r.commits(), "")
}

func TestSubmodulesAndTheSetUpAreLeftOverOnlyIfWorkedOn(t *testing.T) {
	r := newTaskRig(t, nil, "one")
	head := r.git("rev-parse", "HEAD")
	r.git("update-index", "--add", "--cacheinfo", "160000,"+head+",idle", "--cacheinfo", "160000,"+head+",used")
	r.git("commit", "-m", "Add submodules")
	r.set("worktree.setup", "echo x | tee idle/lib used/lib made lock")
	_, err := r.Knowledge().UpdateDesign(knowledge.User, guide, func(design *knowledge.Design) error {
		design.Invariants = []knowledge.Invariant{{ID: "builds", Text: "It builds", Command: "cat idle/lib used/lib made"}}
		return nil
	})
	r.Must(err)
	r.Must(r.ApproveTask(guide, ""))
	r.pass("/agent guide", event.StatusDone, stepDoing("echo y | tee a.md used/new lock", "a.md"), reviewing(true))
	equal(t, strings.Join(stored[event.StepCommitted](r.rig)[0].Left, " "), "lock used")
	done := stored[event.ExecutionDone](r.rig)[0]
	equal(t, done.Verified, 1)
	for _, name := range []string{"lock", "used/new"} {
		kept, err := os.ReadFile(filepath.Join(done.Leftovers, name))
		r.Must(err)
		equal(t, string(kept), "y\n")
	}
}
