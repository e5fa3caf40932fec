package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/sandbox/sandboxtest"
	"transom/backend/store"
	"transom/backend/undo"
	"transom/backend/workspace"
)

// inRepository is a rig whose files are uncommitted work in a repository.
func inRepository(t *testing.T, files map[string]string, replies ...[]scripted.Reply) *rig {
	t.Parallel()
	r := newRig(t, files, slices.Concat(replies...)...)
	r.Must(exec.Command("git", "init", "-q", "--template=", r.Abs(".")).Run())
	r.set("sandbox.mode", "off")
	return r
}

func twoWorkers() []scripted.Reply {
	return scripted.For("Split it", do(
		use("spawn_agent", args{"agent": "worker", "prompt": "Job one"}), use("spawn_agent", args{"agent": "worker", "prompt": "Job two"}),
	), say("Both ended."))
}

// heldAfter is a worker that runs a command, and ends once it is released.
func heldAfter(job, command string) []scripted.Reply {
	return scripted.For(job, do(use("shell", args{"command": command})), scripted.Reply{Text: "Waiting: " + job, Hold: true})
}

func (r *rig) untilBothWait() {
	r.untilLive("Job one")
	r.untilLive("Job two")
}

func (r *rig) worktreeCount() int {
	all, err := r.Worktrees(r.t.Context())
	r.Must(err)
	return len(all)
}

func TestWorkersMergeOneAtATimeAndAConflictKeepsBothSides(t *testing.T) {
	r := inRepository(t, map[string]string{"a.txt": "1\r\n2\r\n3\r\n4\r\n5\r\n", ".gitignore": "local\n", "local": "key"}, twoWorkers(),
		heldAfter("Job one", `printf 'one\r\n2\r\n3\r\n4\r\nfive\r\n' > a.txt`), heldAfter("Job two", "cp local b.txt"))
	r.set("worktree.setup", `cp "$TRANSOM_PROJECT_DIR/local" . && echo furnished`)
	r.send("Split it")
	r.untilBothWait()
	r.Write("a.txt", "mine\r\n2\r\nthree\r\n4\r\n5\r\n")
	r.model.Release()
	r.model.Release()
	r.Wait(r.session)

	r.Expect("b.txt", "key")
	r.Expect("a.txt", "mine\r\n2\r\nthree\r\n4\r\n5\r\n")
	contains(t, stored[event.SetUpEnded](r)[1].Output, "furnished")
	merges := stored[event.WorktreeMerged](r)
	clash := merges[slices.IndexFunc(merges, func(m event.WorktreeMerged) bool { return len(m.Conflicts) > 0 })]
	contains(t, string(r.lastRequest().Raw), "Merged into your folder: b.txt", "a.txt (both sides changed the same lines)", "git show "+clash.Commit[:12])
	theirs, err := exec.Command("git", "-C", r.Abs("."), "show", clash.Commit[:12]+":./a.txt").Output()
	r.Must(err)
	contains(t, string(theirs), "five")
	equal(t, r.worktreeCount(), 1)

	r.Close()
	r.Engine = r.start(false)
	_, err = r.SettleConflict(t.Context(), clash.Worktree, "a.txt", event.ChoiceTheirs)
	r.Must(err)
	r.Expect("a.txt", "one\r\n2\r\nthree\r\n4\r\nfive\r\n")
	equal(t, r.worktreeCount(), 0)

	for _, child := range stored[event.ChildStarted](r) {
		side := r.Of(child.Child)
		view, err := side.Load(child.Child, 0)
		r.Must(err)
		equal(t, len(view.Events) > 5, true)
		review, err := side.Review(t.Context(), child.Child)
		r.Must(err)
		equal(t, len(review.Files), 0)
	}
	_, err = r.Rewind(t.Context(), r.session, undo.RewindRequest{Step: 1, Files: true})
	r.Must(err)
	r.Expect("a.txt", "mine\r\n2\r\nthree\r\n4\r\n5\r\n")
	_, err = os.Stat(r.Abs("b.txt"))
	equal(t, os.IsNotExist(err), true)
}

func TestTheWorkOfStoppedWorkersIsKept(t *testing.T) {
	r := inRepository(t, nil, twoWorkers(), heldAfter("Job one", "echo half > a.txt"), heldAfter("Job two", "true"))
	r.send("Split it")
	r.untilBothWait()
	equal(t, r.Busy(), true)
	r.Stop(r.session)
	r.Wait(r.session)

	kept := stored[event.WorktreeMerged](r)[0]
	equal(t, kept.Conflicts[0], event.Conflict{Path: "a.txt", Kind: event.ConflictUnfinished})
	r.Must(r.PruneWorktrees(t.Context()))
	r.ExpectError(r.RemoveWorktree(t.Context(), kept.Worktree, false), "not merged")
	equal(t, r.worktreeCount(), 1)
	merged, err := r.MergeWorktree(t.Context(), kept.Worktree)
	r.Must(err)
	equal(t, merged.Session == r.session && merged.Removed, true)
	r.Expect("a.txt", "half\n")

	r.model.Add(say("Noted."))
	r.send("Go on")
	r.Wait(r.session)
	contains(t, string(r.lastRequest().Raw), "The user merged the worktree")
}

func TestAMergeStaysWithinTheParentsPermission(t *testing.T) {
	r := inRepository(t, map[string]string{"make.sh": "echo x > .envrc"}, twoWorkers(),
		scripted.For("Job one", do(use("shell", args{"command": "sh make.sh"})), say("Made.")), scripted.For("Job two", say("Nothing.")))
	r.send("Split it")
	asked := next[event.PermissionRequested](r)
	equal(t, asked.Intent.Tool, "worktree_merge")
	r.Must(r.Decide(r.session, event.PermissionDecided{CallID: asked.CallID}))
	r.Wait(r.session)
	_, err := os.Stat(r.Abs(".envrc"))
	equal(t, os.IsNotExist(err), true)
	contains(t, string(r.lastRequest().Raw), "NOT merged: .envrc")
	equal(t, r.worktreeCount(), 1)
}

func TestASecondWriterIsOfferedAWorktreeAndComesBackFromIt(t *testing.T) {
	r := inRepository(t, map[string]string{"a.txt": "1\n", "private/b.txt": "hidden words"},
		scripted.For("First", scripted.Reply{Text: "Busy", Hold: true}))
	r.set("permission.deny", `["read(`+filepath.ToSlash(r.Abs("private"))+`/**)"]`)
	r.send("First")
	r.untilLive("Busy")
	other, second := r.start(true), store.NewSessionID()
	equal(t, other.Workplace(t.Context(), second).Writers[0].ID, r.session)
	there, err := other.StartWorktree(t.Context(), second)
	r.Must(err)
	equal(t, there, second)
	r.model.Release()
	r.Wait(r.session)
	equal(t, len(other.Workplace(t.Context(), store.NewSessionID()).Writers), 0)

	r.model.Add(do(use("shell", args{"command": "echo 2 > a.txt"}), use("file_read", args{"path": "private/b.txt"})),
		do(use("file_write", args{"path": r.Abs("c.txt"), "content": "x"})))
	r.session, r.Engine = second, other.Of(second)
	r.send("Second")
	r.Wait(second)
	lacks(t, string(r.lastRequest().Raw), "hidden words")
	contains(t, stored[event.RunEnded](r)[0].Problem.Cause, "outside the project")
	r.Expect("a.txt", "1\n")
	listed, err := r.db.Sessions(r.Abs("."))
	r.Must(err)
	equal(t, listed[0].Worktree, r.Root())

	merged, err := other.MergeWorktree(t.Context(), other.Workplace(t.Context(), second).Worktree)
	r.Must(err)
	r.Expect("a.txt", "2\n")
	equal(t, other.Of(merged.Session), other)
	r.Must(other.SettleReview(merged.Session, undo.ReviewRequest{Action: event.ReviewUndo, Path: "a.txt"}))
	r.Expect("a.txt", "1\n")

	r.Engine = other.Of(second)
	r.send("Again")
	r.Wait(second)
	contains(t, stored[event.RunEnded](r)[1].Problem.Cause, "has been removed")
	_, err = r.Rewind(t.Context(), second, undo.RewindRequest{Step: 1, Files: true, Force: true})
	r.ExpectError(err, "has been removed")
}

func TestGitWorksInTheSandboxOfASubfoldersWorktree(t *testing.T) {
	sandboxtest.Need(t, "")
	top := sandboxtest.Outside(t)
	r := inRepository(t, nil, []scripted.Reply{do(use("shell", args{"command": "sh work.sh"})), say("Done.")})
	project := filepath.Join(top, "app")
	r.Must(os.Mkdir(project, 0o777))
	script := "echo 1 > a.txt && git add a.txt && git -c user.name=A -c user.email=a@example.com -c commit.gpgSign=false commit -qm Work && echo committed\necho x > '" + project + "/stray'"
	r.Must(os.WriteFile(filepath.Join(project, "work.sh"), []byte(script), 0o666))
	r.Must(exec.Command("git", "init", "-q", top).Run())
	var err error
	r.Workspace, err = workspace.Open(project)
	r.Must(err)
	r.set("sandbox.mode", "on")
	r.Engine = r.start(true)
	_, err = r.StartWorktree(t.Context(), r.session)
	r.Must(err)
	r.Engine = r.Of(r.session)
	r.run("Work", event.StatusDone)
	contains(t, r.lastMessage(), "committed")
	_, err = os.Stat(filepath.Join(project, "stray"))
	equal(t, os.IsNotExist(err), true)
	files, err := r.UnmergedFiles(t.Context(), "session-"+r.session)
	r.Must(err)
	equal(t, len(files) == 1 && files[0].Path == "a.txt", true)
}

func TestASetUpThatFailsOrIsNotTrustedSaysSo(t *testing.T) {
	r := inRepository(t, map[string]string{".transom/settings.json": `{"worktree.setup": "echo no lock file; exit 3"}`})
	_, err := r.StartWorktree(t.Context(), store.NewSessionID())
	r.Must(err)

	r.Must(r.config.TrustProjectFile(r.Abs(".")))
	_, err = r.StartWorktree(t.Context(), store.NewSessionID())
	equal(t, err != nil && strings.Contains(err.Error(), "exit code 3.\nno lock file"), true)

	r.Write(".transom/settings.json", `{"worktree.setup": "tail -f /dev/null", "worktree.setupTimeoutMs": 100}`)
	r.Must(r.config.TrustProjectFile(r.Abs(".")))
	_, err = r.StartWorktree(t.Context(), store.NewSessionID())
	r.ExpectError(err, "did not end within 0.1 s")
	equal(t, r.worktreeCount(), 1)
}

func TestHooksRunInTheWorktreeButTrustedScriptsAreTheProjects(t *testing.T) {
	r := inRepository(t, map[string]string{
		".transom/hooks/stop.sh": "echo original",
		".transom/settings.json": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ./.transom/hooks/stop.sh"}, {"type": "command", "command": "pwd"}]}]}}`,
	}, []scripted.Reply{say("Done.")})
	trust, err := r.config.Trust(r.Abs("."))
	r.Must(err)
	r.Must(r.config.SetTrust(r.Abs("."), trust.Version, true))
	_, err = r.StartWorktree(t.Context(), r.session)
	r.Must(err)
	r.Engine = r.Of(r.session)
	r.Must(os.WriteFile(filepath.Join(r.Root(), ".transom/hooks/stop.sh"), []byte("echo changed"), 0o666))
	r.run("Work", event.StatusDone)
	ran := stored[event.HookRan](r)
	equal(t, ran[0].Output, "original")
	equal(t, ran[1].Output, r.Root())
}

func TestAMergeAsksOnlyAboutWhatTheUserHasNotSeen(t *testing.T) {
	write := func(path string) scripted.Call { return use("file_write", args{"path": path, "content": "new\n"}) }
	r := inRepository(t, map[string]string{".gitignore": "*.log\n"}, twoWorkers(),
		scripted.For("Job one", do(write("seen.txt"), write("notes.log")), say("Written.")),
		scripted.For("Job two", do(write("added.txt"), use("shell", args{"command": "echo more >> added.txt"})), say("Written.")))
	r.set("permission.mode", "ask")
	r.send("Split it")
	var merges []string
	for range 5 {
		asked := next[event.PermissionRequested](r)
		r.mu.Lock()
		session := r.events[r.taken-1].Session
		r.mu.Unlock()
		if session == r.session {
			merges = append(merges, asked.Intent.Parts[0].Path)
		}
		r.Must(r.Of(session).Decide(session, event.PermissionDecided{CallID: asked.CallID, Allowed: true}))
	}
	equal(t, strings.Join(merges, " "), "added.txt")
	r.Wait(r.session)
	r.Expect("seen.txt", "new\n")
	r.Expect("added.txt", "new\nmore\n")
	contains(t, string(r.lastRequest().Raw), "NOT merged, since git ignores them: notes.log")
}

func TestAnEntryIsNotKeptIntoAWorktreeThatIsGone(t *testing.T) {
	r := inRepository(t, nil, scripted.For("Way one", do(use("file_write", args{"path": "a.txt", "content": "1"})), say("Written.")), scripted.For("Way two", say("No.")))
	_, err := r.StartWorktree(t.Context(), r.session)
	r.Must(err)
	_, err = r.Of(r.session).StartContest(t.Context(), r.session, "Write it", []event.Contender{{Prompt: "Way one"}, {Prompt: "Way two"}})
	r.Must(err)
	r.Of(r.session).Wait(r.session)
	r.Must(r.RemoveWorktree(t.Context(), "session-"+r.session, false))
	_, err = r.Of(r.session).KeepEntry(t.Context(), r.session, "", 1)
	r.ExpectError(err, "Fork the session")
	equal(t, r.worktreeCount(), 2)
}
