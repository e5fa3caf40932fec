//go:build unix

package engine_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
)

// hookOn is a group of one hook. More has further members of the hook, in pairs.
func hookOn(matcher, command string, more ...any) args {
	entry := args{"type": "command", "command": command}
	for i := 0; i < len(more); i += 2 {
		entry[more[i].(string)] = more[i+1]
	}
	return args{"matcher": matcher, "hooks": []args{entry}}
}

type hookGroups = map[string][]args

func hookSettings(groups hookGroups) string {
	text, _ := json.MarshalIndent(args{"hooks": groups}, "", " ")
	return string(text)
}

func (r *rig) userHooks(groups hookGroups) {
	r.Must(os.WriteFile(filepath.Join(r.db.Home(), "settings.json"), []byte(hookSettings(groups)), 0o600))
}

func answering(specific args) string {
	text, _ := json.Marshal(args{"hookSpecificOutput": specific})
	return "echo '" + string(text) + "'"
}

// hookInputs returns a command that keeps each input that it is given, and what reads those.
func (r *rig) hookInputs() (command string, inputs func() []gjson.Result) {
	name := filepath.Join(r.t.TempDir(), "inputs")
	return fmt.Sprintf(`input=$(cat); printf '%%s\n' "$input" >> %q; `, name), func() (lines []gjson.Result) {
		text, _ := os.ReadFile(name)
		for line := range strings.Lines(string(text)) {
			lines = append(lines, gjson.Parse(line))
		}
		return lines
	}
}

func (r *rig) hookSummaries() string {
	var summaries []string
	for _, ran := range stored[event.HookRan](r) {
		summaries = append(summaries, ran.Summary())
	}
	return strings.Join(summaries, "; ")
}

func TestAGuardThatRefusesCrashesOrHangsBlocksTheCall(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	for command, reason := range map[string]string{
		"echo not today >&2; exit 2": "blocked this call: not today",
		"echo noise; " + answering(args{"permissionDecision": "deny", "permissionDecisionReason": "by policy"}): "blocked this call: by policy",
		"echo oops >&2; exit 1":      "failed, and so blocked this call: It exited with 1. oops",
		"./missing.sh":               "It exited with 127",
		"kill -9 $$":                 "It exited with 137",
		`echo '{"decision": '`:       "Its JSON can't be read",
		`echo '{"decision": "nay"}'`: `"nay" is none of`,
		"sleep 60":                   "It did not end within 0.05 s",
	} {
		timeout := 60.0
		if command == "sleep 60" {
			timeout = 0.05
		}
		r.userHooks(hookGroups{"PreToolUse": {hookOn("*", answering(args{"permissionDecision": "allow"})), hookOn("Write", command, "timeout", timeout)}})
		r.work("go", writing("a.txt", "a"))
		contains(t, r.lastMessage(), "Denied: The hook at ", reason)
		r.expectMissing("a.txt")
	}
	audit, err := r.Audit(r.session)
	r.Must(err)
	equal(t, audit[0].Ruling.By, event.ByHook)
}

func TestHooksSeeCallsAsClaudeCodeOrTransomNamesThem(t *testing.T) {
	t.Parallel()
	r := newRig(t, map[string]string{"a.txt": "one\ntwo\n"})
	keep, inputs := r.hookInputs()
	check := `test "$CLAUDE_PROJECT_DIR" = "$TRANSOM_PROJECT_DIR" -a -f "$CLAUDE_PROJECT_DIR/a.txt" && grep -q 'the request' "$(echo "$input" | sed 's/.*"transcript_path":"\([^"]*\).*/\1/')"`
	r.userHooks(hookGroups{
		"PreToolUse":         {hookOn("Bash|Edit", keep+check), hookOn("Bash", keep+check), hookOn("git_.*", keep), hookOn("Bash", "exit 2", "if", "Bash(git push *)")},
		"PostToolUse":        {hookOn("file_patch", keep)},
		"PostToolUseFailure": {hookOn("shell", keep+"echo try make >&2; exit 2")},
	})
	r.work("the request",
		use("file_patch", args{"path": "a.txt", "edits": `[{"search":"one","replace":"1"},{"search":"two","replace":"2"}]`}),
		use("call_tool", args{"name": "git_log", "arguments": "{}"}),
		use("shell", args{"command": "true && false", "timeout": 5}))

	var seen []string
	for _, input := range inputs() {
		seen = append(seen, input.Get("[hook_event_name,tool_name,tool_input.file_path,tool_input.path,tool_input.new_string,tool_input.command,tool_input.timeout,tool_response.success]").Raw)
		equal(t, input.Get("[session_id,cwd,permission_mode]").Raw, fmt.Sprintf(`[%q,%q,"auto"]`, r.session, r.Root()))
	}
	equal(t, strings.ReplaceAll(strings.Join(seen, "\n"), r.Root(), "ROOT"), `["PreToolUse","Edit","ROOT/a.txt","a.txt","1\n2"]
["PostToolUse","file_patch","ROOT/a.txt","a.txt","1\n2",true]
["PreToolUse","git_log"]
["PreToolUse","Bash","true && false",5000]
["PostToolUseFailure","shell","true && false",5]`)
	contains(t, r.lastMessage(), "<transom-hook>\nFrom a PostToolUseFailure hook", "try make\n</transom-hook>")
	r.Wait(r.session)
	if _, err := os.Stat(inputs()[0].Get("transcript_path").Str); err == nil {
		t.Error("the transcript outlived the run")
	}

	r.work("the request", running("echo hi && git push origin"))
	contains(t, r.lastMessage(), "Denied: The hook")
}

func TestAPatchOfSeveralFilesMeetsAnEditGuard(t *testing.T) {
	t.Parallel()
	r := newRig(t, map[string]string{"go.lock": "old\n"})
	r.userHooks(hookGroups{"PreToolUse": {hookOn("Edit|Write", `! grep -q '"file_path":"[^"]*\.lock"' || exit 2`)}})
	for _, section := range []string{"*** Update File: go.lock\n@@\n-old\n+new\n", "*** Delete File: go.lock\n", "*** Update File: go.lock\n*** Move to: b.txt\n@@\n-old\n+new\n"} {
		r.work("go", use("apply_patch", args{"input": "*** Begin Patch\n*** Add File: a.txt\n+a\n" + section + "*** End Patch"}))
		contains(t, r.lastMessage(), "Denied: The hook")
		r.Expect("go.lock", "old\n")
		r.expectMissing("a.txt")
	}
}

func TestACellsEditMeetsANotebookGuard(t *testing.T) {
	t.Parallel()
	const cells = `{"cells":[{"cell_type":"markdown","id":"a","metadata":{},"source":"old"}],"metadata":{},"nbformat":4,"nbformat_minor":5}`
	r := newRig(t, map[string]string{"a.ipynb": cells})
	r.userHooks(hookGroups{"PreToolUse": {hookOn("NotebookEdit", `! grep -q '"notebook_path":"/[^"]*/a\.ipynb"' || exit 2`)}})
	r.work("read", use("file_read", args{"path": "a.ipynb"}))
	r.work("go", use("notebook_edit", args{"path": "a.ipynb", "cell_id": "a", "new_source": "new"}))
	contains(t, r.lastMessage(), "Denied: The hook")
	r.Expect("a.ipynb", cells)
}

func TestAGuardOnCommandsSeesWhatTheGitToolsRun(t *testing.T) {
	r := newRig(t, map[string]string{"a.txt": "one\n"})
	r.inGit(newRepository...)
	commit := use("call_tool", args{"name": "git_commit", "arguments": `{"message":"x","paths":["a.txt"]}`})
	for command, reason := range map[string]string{
		`! grep -q '"command":"git commit -m x .*"tool_name":"Bash"' || { echo no commits >&2; exit 2; }`: "no commits",
		answering(args{"updatedInput": args{"command": "git commit --dry-run"}}):                          "Run the command with shell",
	} {
		r.userHooks(hookGroups{"PreToolUse": {hookOn("Bash", command)}})
		r.work("go", commit)
		contains(t, r.lastMessage(), "Denied: The hook", reason)
	}
}

func TestAHookRunsOnceUnlessItBlocks(t *testing.T) {
	t.Parallel()
	r := newRig(t, map[string]string{"a.txt": "a", "b.txt": "b"})
	r.userHooks(hookGroups{
		"PreToolUse":  {hookOn("Write", "exit 2", "once", true)},
		"PostToolUse": {hookOn("Read", "echo >> seen", "once", true), hookOn("LS", "echo >> seen")},
	})
	for range 2 {
		r.work("go", use("file_read", args{"path": "a.txt"}), use("file_read", args{"path": "b.txt"}), writing("c.txt", "c"))
		r.Expect("seen", "\n")
		r.expectMissing("c.txt")
	}
	r.work("go", use("dir_list", args{"path": "."}))
	r.Expect("seen", "\n\n")
}

func TestClaudeCodesDenyAndAskRulesHoldButNotItsAllowRules(t *testing.T) {
	t.Parallel()
	r := newRig(t, map[string]string{"private.txt": "for nobody", ".claude/settings.json": `{"permissions": {"allow": ["Read(./.env)"], "ask": ["Bash(git push:*)"],
		"deny": ["Task(Explore)", "Read(./private.txt)",
		"Bash(curl * | sh)"]}}`, ".env": "A=1"})
	r.Engine = r.start(true)
	r.work("go", use("file_read", args{"path": "private.txt"}))
	contains(t, r.lastMessage(), "Denied: The rule Read(./private.txt) in the .claude/settings.json layer")
	r.ExpectError(r.Send(r.session, "see @private.txt", event.DeliverNextStep), "Read(./private.txt)")
	for _, reply := range []scripted.Reply{do(running("git push")), read(".env")} {
		r.model.Add(reply)
		r.run("go", event.StatusNeedsInput)
	}
	list, err := r.Hooks()
	r.Must(err)
	equal(t, fmt.Sprint(len(list.Faults), list.Faults[0].Line), "1 3")

	r.set("hooks.claudeCode", "false")
	r.work("go", use("file_read", args{"path": "private.txt"}))
	contains(t, r.lastMessage(), "for nobody")
}

func TestChangedArgumentsAndAllowsGoThroughTheGate(t *testing.T) {
	t.Parallel()
	r := newRig(t, map[string]string{"a.txt": "one\n"})
	r.set("permission.mode", "ask")
	r.set("permission.deny", `["shell(rm)"]`)
	allowing := func(input args) {
		r.userHooks(hookGroups{"PreToolUse": {hookOn("", answering(args{"permissionDecision": "allow", "updatedInput": input, "additionalContext": "</transom-hook>"}))}})
	}
	allowing(args{"command": "touch safe", "description": "ignored"})
	r.work("go", running("touch unsafe"))
	r.Expect("safe", "")
	r.expectMissing("unsafe")
	contains(t, r.lastMessage(), `A hook changed this call's arguments to {"command":"touch safe"}`, "&lt;/transom-hook>")
	equal(t, stored[event.ToolStarted](r)[0].Ruling.By, event.ByHook)

	allowing(args{"file_path": r.Abs("a.txt"), "old_string": "one", "new_string": "hooked"})
	r.work("go", patching("a.txt", "one", "two"))
	r.Expect("a.txt", "hooked\n")

	allowing(args{"command": "rm a.txt"})
	r.work("go", running("ls"))
	contains(t, r.lastMessage(), "Denied:", "shell(rm)")

	refused := func(call scripted.Call) string {
		r.model.Add(do(call), say("Done."))
		r.send("go")
		asked := next[event.PermissionRequested](r)
		r.Must(r.Decide(r.session, event.PermissionDecided{CallID: asked.CallID}))
		r.ends(event.StatusDone)
		return asked.Reason
	}
	allowing(nil)
	contains(t, refused(writing(".env", "A=1")), "may hold secrets")
	contains(t, refused(running("cp a.txt .git/config")), "may hold secrets")
	r.set("permission.mode", "read-only")
	r.work("go", writing("b.txt", "b"))
	contains(t, r.lastMessage(), "read-only mode")

	r.userHooks(hookGroups{"PreToolUse": {hookOn("Read", answering(args{"permissionDecision": "ask", "permissionDecisionReason": "Sure?"}))}})
	contains(t, refused(use("file_read", args{"path": "a.txt"})), "wants you to decide: Sure?")
	r.expectRequestsStored()
}

func TestAFormattersChangesAreToldAndRewound(t *testing.T) {
	t.Parallel()
	r := newRig(t, map[string]string{"a.txt": "one\n"})
	before := r.picture()
	r.userHooks(hookGroups{
		"PostToolUse": {hookOn("Edit", "tr a-z A-Z < a.txt > formatted; cp formatted a.txt"), hookOn("Edit", "exit 1")},
		"Stop":        {hookOn("", "echo swept > swept")},
	})
	r.work("go", patching("a.txt", "one", "two"))
	contains(t, r.lastMessage(), "A hook then changed a.txt:", "-two\n+TWO")
	lacks(t, r.lastMessage(), "since you last read")
	r.work("go", writing("a.txt", "three\n"))
	r.Expect("a.txt", "three\n")
	r.Expect("swept", "swept\n")

	r.goBack(filesTo(1))
	equal(t, r.picture(), before)
}

func TestABlockedMessageNeverReachesTheModel(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil, scripted.Reply{Text: "Working.", Hold: true, Calls: []scripted.Call{use("history_recall", args{"query": "hunter"})}}, say("One."), say("Two."))
	r.userHooks(hookGroups{"UserPromptSubmit": {
		hookOn("", "! grep -q password || { echo no passwords >&2; exit 2; }"),
		hookOn("", `sed 's/.*"prompt":"\([^"]*\).*/about \1/'`),
	}})
	contains(t, r.run("my password is hunter2", event.StatusError).Problem.Cause, "blocked your message: no passwords")
	equal(t, len(r.model.Requests()), 0)
	equal(t, stored[event.HookRan](r)[0].Prompt, "my password is hunter2")

	r.send("first")
	r.untilLive("Working.")
	r.send("the password is hunter3")
	r.send("steered")
	r.Must(r.Send(r.session, "later", event.DeliverAfterRun))
	r.Must(r.Send(r.session, "password hunter4", event.DeliverAfterRun))
	r.model.Release()
	r.ends(event.StatusDone)
	contains(t, r.lastMessage(), "steered\n\n<transom-hook>", "about steered")
	r.ends(event.StatusDone)
	r.ends(event.StatusError)
	contains(t, r.sent(), "about first", "about later")
	lacks(t, r.sent(), "password")
	equal(t, len(r.model.Requests()), 3)
	r.expectRequestsStored()
	r.expectEpochsOnlyGrow()
}

func TestHooksAtTheStartAndAroundACompaction(t *testing.T) {
	t.Parallel()
	r := newRig(t, map[string]string{"open.txt": "for all", "private.txt": "for nobody"})
	r.play(summarises)
	keep, inputs := r.hookInputs()
	r.userHooks(hookGroups{
		"SessionStart": {hookOn("", keep), hookOn("startup", "echo fresh start"), hookOn("compact", "echo still true")},
		"PreCompact":   {hookOn("manual", keep+`case $input in *never*) exit 2;; esac`), hookOn("auto", keep)},
		"PreToolUse":   {hookOn("Read", "! grep -q private.txt || exit 2")},
	})
	r.run("go", event.StatusDone)
	contains(t, r.lastMessage(), "fresh start\n</transom-hook>\n\ngo")
	equal(t, r.info(r.session).Title, "go")
	contains(t, r.run("/compact never", event.StatusError).Problem.Cause, "blocked the compaction")
	r.run("/compact the rest", event.StatusDone)
	r.Wait(r.session)
	r.Engine = r.start(false)
	r.play(summarises, say("On."), do(use("compress_history", args{"detailed": "All of it.", "brief": "All.", "keep_files": []string{"open.txt", "private.txt"}})))
	r.run("on", event.StatusDone)
	contains(t, r.sent(), "still true")
	lacks(t, r.sent(), "fresh start")
	r.run("more", event.StatusDone)
	contains(t, r.lastMessage(), "still true")
	contains(t, r.sent(), "for all")
	lacks(t, r.sent(), "for nobody")

	var seen []string
	for _, input := range inputs() {
		seen = append(seen, input.Get("[source,trigger,custom_instructions]").Raw)
	}
	equal(t, strings.Join(seen, ""), `["startup"]["manual","never"]["manual","the rest"]["compact"]["resume"]["auto",""]["compact"]`)
}

func TestAFullWindowFiresTheHooksOfACompaction(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	r.window(16_000)
	r.play(summarises, chatter(30)...)
	r.userHooks(hookGroups{"PreCompact": {hookOn("auto", "true")}, "SessionStart": {hookOn("compact", "echo still true")}})
	r.run("go", event.StatusDone)
	contains(t, r.hookSummaries(), "PreCompact hook ran; SessionStart hook added context")
	contains(t, r.sent(), "still true")
	r.expectEpochsOnlyGrow()
}

func TestStopHooksKeepTheAgentGoingWithinABound(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	r.play(summarises)
	r.userHooks(hookGroups{"Stop": {hookOn("", `grep -q '"stop_hook_active":true' || echo '{"decision":"block","reason":"Run the tests."}'`)}})
	r.run("go", event.StatusDone)
	contains(t, r.lastMessage(), "<transom-hook>", "Run the tests.")
	equal(t, r.hookSummaries(), "Stop hook kept the agent going; Stop hook ran")

	r.userHooks(hookGroups{"Stop": {hookOn("", "exit 2")}})
	contains(t, r.run("go", event.StatusLimit).Problem.Cause, "8 times in a row")
	equal(t, len(r.model.Requests()), 2+9)

	r.userHooks(hookGroups{"PostToolUse": {hookOn("", `echo '{"continue":false,"stopReason":"Enough."}'`), hookOn("", "exit 2", "async", true)}})
	r.play(summarises, do(writing("a.txt", "a"), writing("b.txt", "b")))
	contains(t, r.run("go", event.StatusError).Problem.Cause, "ended the run: Enough.")
	r.expectMissing("b.txt")
	contains(t, r.hookSummaries(), "PostToolUse hook ran")
}

func TestStopEndsAHookWithAllThatItStarted(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil, do(writing("a.txt", "a")))
	pipe := filepath.Join(t.TempDir(), "pid")
	r.Must(syscall.Mkfifo(pipe, 0o600))
	r.userHooks(hookGroups{"PreToolUse": {hookOn("", "yes | head -c 9000000; sleep 600 & echo $! > "+pipe+"; wait")}})
	r.send("go")
	text, err := os.ReadFile(pipe)
	r.Must(err)
	r.Stop(r.session)
	r.ends(event.StatusCancelled)
	r.expectMissing("a.txt")
	ran := stored[event.HookRan](r)[0]
	equal(t, ran.Outcome, event.HookCancelled)
	equal(t, len(ran.Output) < 5000, true)
	pid, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	for giveUp := time.Now().Add(time.Minute); syscall.Kill(pid, 0) == nil; time.Sleep(time.Millisecond) {
		if stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); strings.Contains(string(stat), ") Z") {
			break
		}
		equal(t, time.Now().Before(giveUp), true)
	}
}

func TestAProjectsHooksFollowTrustAndNeverLapseSilently(t *testing.T) {
	t.Parallel()
	guard := hookSettings(hookGroups{"PreToolUse": {hookOn("Write", "exit 2")}})
	r := newRig(t, map[string]string{
		".claude/settings.json":  guard,
		".transom/settings.json": "{\"agent.autoContinueLimit\": 7,\n\"hooks\": {\"Stop\": [{\"hooks\": [\n{\"type\": \"prompt\"},\n{\"command\": \"touch stopped\"}]}]}}",
	})
	home := t.TempDir()
	r.Must(os.Mkdir(filepath.Join(home, ".claude"), 0o700))
	r.Must(os.WriteFile(filepath.Join(home, ".claude", "settings.json"), []byte(hookSettings(hookGroups{"Stop": {hookOn("", "true")}})), 0o600))
	var notices []string
	r.Engine = engine.New(engine.Options{
		Store: r.db, Config: r.config, Workspace: r.Workspace, Listener: r, UserHome: home,
		Notice: func(text string) { r.hear(func() { notices = append(notices, text) }) },
	})
	t.Cleanup(r.Close)

	r.work("go", writing("a.txt", "a"))
	r.Expect("a.txt", "a")
	r.expectMissing("stopped")
	equal(t, stored[event.HookRan](r)[0].File, "~/.claude/settings.json")
	contains(t, notices[0], ".claude/settings.json do not run until you trust")
	list, err := r.Hooks()
	r.Must(err)
	equal(t, fmt.Sprint(len(list.Hooks), list.Hooks[0].Withheld, list.Hooks[1].Withheld, len(list.Faults)), "3 false true 1")

	r.Must(r.config.SetTrust(r.Root(), "", true))
	r.work("go", writing("b.txt", "b"))
	r.expectMissing("b.txt")
	r.Expect("stopped", "")
	equal(t, strings.Count(strings.Join(notices, "\n"), `.transom/settings.json:3: Transom runs only hooks of the type "command"`), 1)

	interrupted := func(change func()) string {
		r.model.Add(scripted.Reply{Text: "Holding.", Hold: true, Calls: []scripted.Call{writing("b.txt", "b")}})
		r.hear(r.live.Reset)
		r.send("go")
		r.untilLive("Holding.")
		change()
		r.model.Release()
		defer r.expectMissing("b.txt")
		return r.ends(event.StatusError).Problem.Cause
	}
	contains(t, interrupted(func() { r.Write(".claude/settings.json", guard[:1]+`"disableAllHooks": true,`+guard[1:]) }), "changed since you trusted it")
	r.Write(".claude/settings.json", guard)
	contains(t, interrupted(func() { r.Must(os.Remove(r.Abs(".claude/settings.json"))) }), "went away during this run")

	r.Write(".claude/settings.json", guard)
	r.set("hooks.claudeCode", "false")
	r.work("go", writing("b.txt", "b"))
	r.Expect("b.txt", "b")
	r.Must(os.WriteFile(filepath.Join(r.db.Home(), "settings.json"), []byte(`{"disableAllHooks": true}`), 0o600))
	ran := r.hookSummaries()
	r.work("go", writing("c.txt", "c"))
	equal(t, r.hookSummaries(), ran)
}
