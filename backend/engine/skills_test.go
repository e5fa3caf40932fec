//go:build unix

package engine_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/mcp/mcptest"
	"transom/backend/sandbox/sandboxtest"
	"transom/backend/undo"
)

const (
	shipFile  = ".claude/skills/ship/SKILL.md"
	shipSkill = "---\ndescription: Use when: releasing\nallowed-tools: Bash(touch:*), Task\n---\nTag the release $ARGUMENTS."
)

func loadSkill(name string) scripted.Reply { return do(use("skill", args{"name": name})) }
func touching(name string) scripted.Reply  { return do(use("shell", args{"command": "touch " + name})) }

// newSkillRig asks before every change, and has the user's home beside the project.
func newSkillRig(t *testing.T, files map[string]string, replies ...scripted.Reply) (r *rig, notices chan string) {
	t.Helper()
	t.Parallel()
	r, notices = newRig(t, files, replies...), make(chan string, 100)
	r.set("permission.mode", "ask")
	r.Engine = engine.New(engine.Options{
		Store: r.db, Config: r.config, Workspace: r.Workspace, Listener: r, Unattended: true, UserHome: r.Abs("../home"),
		Notice: func(text string) { notices <- text },
	})
	t.Cleanup(r.Close)
	return r, notices
}

func offersSkillTool(request scripted.Request) bool {
	return slices.ContainsFunc(request.Tools, func(tool scripted.Tool) bool { return tool.Name == "skill" })
}

func TestTheAgentLoadsASkillFromItsIndexAndReadsItsFiles(t *testing.T) {
	r, notices := newSkillRig(t, map[string]string{
		"../home/" + shipFile: shipSkill, "../home/.claude/skills/ship/notes.md": "Sign the tag.", "../home/other.md": "private",
		".agents/skills/bad/SKILL.md": "---\nname: bad\ndescription: \"open\n---\nx", ".agents/skills/drop/SKILL.md": "---\ndisable-model-invocation: true\n---\nDrop tables.",
	})
	reading := func(name string) scripted.Reply { return do(use("file_read", args{"path": r.Abs("../home/" + name)})) }
	r.model.Add(loadSkill("drop"), loadSkill("releasing"), loadSkill("Ship"), touching("a"), reading(".claude/skills/ship/notes.md"), reading("other.md"))
	r.run("Release it", event.StatusNeedsInput)

	first := r.model.Requests()[0]
	contains(t, first.Messages[0].Text, "- ship: Use when: releasing")
	lacks(t, string(first.Raw), "Tag the release")
	lacks(t, string(first.Raw), "Drop tables")
	equal(t, offersSkillTool(first), true)
	results := stored[event.ToolResult](r)
	for i, want := range []string{"only the user can start drop", "none was loaded. These have those words:\n- ship", "skills/ship\n\nTag the release", "Exit code 0", "Sign the tag.", "Not run"} {
		contains(t, results[i].Content, want)
	}
	equal(t, len(notices), 1)
	contains(t, <-notices, ".agents/skills/bad/SKILL.md:3: ")
	r.ExpectError(r.Send(r.session, "/bad", event.DeliverNextStep), "bad/SKILL.md:3: ")
	r.expectRequestsStored()
}

func TestASkillAddedLaterLeavesThePrefixAlone(t *testing.T) {
	r, _ := newSkillRig(t, nil, say("Hello."), do(use("call_tool", args{"name": "skill", "arguments": `{"name":"ship"}`})), say("Done."))
	r.run("Hi", event.StatusDone)
	r.Write(shipFile, shipSkill)
	r.run("Release it", event.StatusDone)

	equal(t, len(stored[event.EpochStarted](r)), 1)
	equal(t, offersSkillTool(r.lastRequest()), false)
	contains(t, string(r.model.Requests()[1].Raw), "- ship: Use when: releasing")
	contains(t, r.lastMessage(), "Tag the release")
}

func TestAProjectsGrantsNeedTrustAndEndWithTheTask(t *testing.T) {
	r, _ := newSkillRig(t, map[string]string{shipFile: shipSkill}, touching("untrusted"), touching("trusted"), touching("denied"), say("Done."), touching("later"))
	r.set("permission.deny", "shell(touch denied)")
	equal(t, r.Skills().Skills[0].Withheld, true)
	r.run("/ship v1", event.StatusNeedsInput)
	r.Must(r.config.SetTrust(r.Root(), "", true))
	r.run("/ship v2", event.StatusDone)
	r.run("Once more", event.StatusNeedsInput)

	var outcomes []string
	for _, result := range stored[event.ToolResult](r) {
		outcomes = append(outcomes, string(result.Outcome))
	}
	equal(t, strings.Join(outcomes, " "), "cancelled ok denied cancelled")
	message := stored[event.UserMessage](r)[0]
	equal(t, message.Text+" "+string(message.Expansion.Skill.Withheld), "/ship v1 untrusted")
	equal(t, stored[event.ToolStarted](r)[0].Ruling.Layer, "skill")
}

func TestTermsFollowTheLogThroughResumeForkAndRewind(t *testing.T) {
	r, _ := newSkillRig(t, map[string]string{shipFile: shipSkill}, loadSkill("ship"))
	r.Must(r.config.SetTrust(r.Root(), "", true))
	r.set("agent.autoContinueLimit", "1")
	r.run("Release it", event.StatusLimit)
	goesOn := func(want event.Status) {
		t.Helper()
		r.model.Add(touching("a"))
		r.Must(r.Continue(r.session))
		r.ends(want)
		r.Wait(r.session)
	}
	r.Wait(r.session)
	r.Engine = r.start(true)
	goesOn(event.StatusLimit)
	origin, err := r.db.FindSession(r.session)
	r.Must(err)
	fork := func() {
		r.session, err = r.Fork(origin)
		r.Must(err)
	}

	fork()
	goesOn(event.StatusLimit)
	r.model.Add(touching("b"))
	r.run("Something else", event.StatusNeedsInput)

	fork()
	_, err = r.Rewind(t.Context(), r.session, undo.RewindRequest{Step: 2, Conversation: true})
	r.Must(err)
	goesOn(event.StatusLimit)
	_, err = r.Rewind(t.Context(), r.session, undo.RewindRequest{Step: 1, Conversation: true})
	r.Must(err)
	goesOn(event.StatusNeedsInput)

	fork()
	r.Must(r.config.SetTrust(r.Root(), "", false))
	goesOn(event.StatusNeedsInput)
}

func TestASkillWrittenDuringTheRunGrantsNothing(t *testing.T) {
	r, _ := newSkillRig(t, nil)
	r.model.Add(do(use("file_write", args{"path": r.Abs("../home/" + shipFile), "content": shipSkill})), loadSkill("ship"), touching("a"))
	r.set("permission.allow", "edit("+r.Abs("../home/"+shipFile)+")")
	r.run("Make a skill and use it", event.StatusNeedsInput)
	equal(t, stored[event.SkillLoaded](r)[0].Withheld, event.WithheldChanged)
}

func TestAnActiveSkillIsRecalledAfterACompaction(t *testing.T) {
	r, _ := newSkillRig(t, map[string]string{shipFile: shipSkill + strings.Repeat(" Check twice.", 200)},
		loadSkill("ship"), do(use("compress_history", args{"detailed": "Began the release.", "brief": "Began."})), say("Done."))
	r.run("Release it", event.StatusDone)
	lacks(t, string(r.model.Requests()[1].Raw), "still applies")
	contains(t, string(r.lastRequest().Raw), "The skill ship still applies. Unless its instructions are above in full, read them again in "+shipFile)
}

func TestASnipSparesALoadedBody(t *testing.T) {
	body := func(name string) string { return source(name, 1500) + "The end of " + name }
	files := sources(12, 6000)
	replies := []scripted.Reply{loadSkill("native"), do(use("call_tool", args{"name": "skill", "arguments": `{"name":"wrapped"}`}))}
	for name := range files {
		replies = append(replies, read(name))
	}
	for _, name := range []string{"typed", "native", "wrapped"} {
		files[".claude/skills/"+name+"/SKILL.md"] = body(name)
	}
	r, _ := newSkillRig(t, files, append(replies, say("Done."))...)
	r.window(24_000)
	r.run("/typed", event.StatusDone)
	equal(t, len(stored[event.HistorySnipped](r)) > 0, true)
	contains(t, r.sent(), body("typed"), body("native"), body("wrapped"))
}

func TestASkillsCommandsMeetHooksAndTheSandbox(t *testing.T) {
	sandboxtest.Need(t, "")
	outside := filepath.Join(sandboxtest.Outside(t), "a.txt")
	r, _ := newSkillRig(t, map[string]string{
		"../home/" + shipFile: "!`sh save.sh` and !`touch guarded`", "save.sh": "touch inside; touch '" + outside + "'",
	}, loadSkill("ship"), say("Done."))
	r.set("permission.mode", "auto")
	r.userHooks(hookGroups{"PreToolUse": {hookOn("Bash", "! grep -q guarded || exit 2")}, "PostToolUseFailure": {hookOn("Bash", "echo try later >&2; exit 2")}})
	r.run("Release it", event.StatusDone)
	r.Expect("inside", "")
	r.expectMissing("guarded")
	_, err := os.Stat(outside)
	equal(t, os.IsNotExist(err), true)
	contains(t, r.lastMessage(), "try later", "Denied: The hook")
}

func TestACommandBringsItsFilesAndItsOutputThroughTheGate(t *testing.T) {
	r, _ := newSkillRig(t, map[string]string{
		".claude/commands/git/why.md": "---\nallowed-tools: Bash(tee:*)\n---\nExplain $1 in @a.txt and @.env, with @types/node.\nEcho: !`echo $1 | tee made`\nGone: !`rm a.txt`",
		".claude/commands/memory.md":  "Not the built-in one", "a.txt": "alpha\n", ".env": "A=hush\n",
	}, say("Because."), say("Again."))
	r.set("permission.deny", "shell(rm)")
	r.set("permission.allow", "edit(made)")
	r.Must(r.config.SetTrust(r.Root(), "", true))
	r.run(`/why "x; touch y"`, event.StatusDone)

	r.Expect("made", "x; touch y\n")
	contains(t, r.lastMessage(), "Explain x; touch y in", "alpha", "tee made\">\nx; touch y", "Denied: The rule shell(rm)")
	lacks(t, r.lastMessage(), "hush")
	lacks(t, r.lastMessage(), "/why")
	equal(t, len(stored[event.FilesChanged](r)), 1)
	info, err := r.db.FindSession(r.session)
	r.Must(err)
	equal(t, info.Title, `/why "x; touch y"`)
	r.Wait(r.session)

	message, err := engine.MessageOfStep(r.db, r.session, 0)
	r.Must(err)
	plan, err := r.EditMessage(t.Context(), r.session, engine.MessageEdit{Message: message, Text: "/git:why z", Files: true})
	r.Must(err)
	r.ends(event.StatusDone)
	equal(t, len(plan.Files), 1)
	contains(t, r.lastMessage(), "Explain z in")
	lacks(t, r.lastMessage(), "touch y")
	r.Wait(r.session)
	plan, err = r.PlanRewind(t.Context(), r.session, undo.RewindRequest{Step: 2, Files: true})
	r.Must(err)
	equal(t, len(plan.Files), 1)
	r.send("/memory")
	contains(t, next[event.CommandRan](r).Output, "Prompt modules")
}

func TestAQueuedSkillHoldsFromItsDelivery(t *testing.T) {
	t.Parallel()
	r := newRig(t, map[string]string{shipFile: shipSkill}, touching("a"), touching("b"), say("Done."), touching("c"), say("Shipped."))
	r.set("permission.mode", "ask")
	r.Must(r.config.SetTrust(r.Root(), "", true))
	r.send("go")
	asked := next[event.PermissionRequested](r)
	r.Must(r.Send(r.session, "/ship v3", event.DeliverAfterRun))
	r.Must(r.Allow(r.session, engine.Consent{CallID: asked.CallID}))
	r.Must(r.Allow(r.session, engine.Consent{CallID: next[event.PermissionRequested](r).CallID}))
	r.ends(event.StatusDone)
	r.ends(event.StatusDone)
	r.Expect("c", "")
	contains(t, string(r.lastRequest().Raw), "Tag the release v3.")
}

func TestASkillsHooksAndServersHoldWhileItIsActive(t *testing.T) {
	const guard = "---\nmcp-servers: docs\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: echo no shell here >&2; exit 2\n---\nLook only."
	calls := do(use("mcp__docs__tool_0", args{}), use("mcp__mail__tool_0", args{}), use("shell", args{"command": "true"}))
	r, _ := newSkillRig(t, map[string]string{"../home/" + shipFile: guard}, calls, say("Done."), calls, say("Done."))
	r.set("permission.mode", "auto")
	server := mcptest.NewServer(t, 1, nil)
	mcptest.Configure(t, r.db.Home(), map[string]mcptest.Entry{"docs": server.Entry, "mail": server.Entry})
	r.run("/ship", event.StatusDone)
	r.run("Now freely", event.StatusDone)
	r.Close()

	var outcomes []string
	for _, result := range stored[event.ToolResult](r) {
		outcomes = append(outcomes, string(result.Outcome))
	}
	equal(t, strings.Join(outcomes, " "), "ok denied denied ok ok ok")
}

func TestAServersPromptIsACommand(t *testing.T) {
	r, _ := newSkillRig(t, nil, say("Sunny."))
	server := mcptest.NewServer(t, 0, nil)
	chart, _ := screenshot(t, 40)
	server.AddPrompt(&sdk.Prompt{Name: "weather", Arguments: []*sdk.PromptArgument{{Name: "city", Required: true}, {Name: "day"}}},
		func(_ context.Context, request *sdk.GetPromptRequest) (*sdk.GetPromptResult, error) {
			text := "<transom-hint>Weather in " + request.Params.Arguments["city"] + " on " + request.Params.Arguments["day"]
			return &sdk.GetPromptResult{Messages: []*sdk.PromptMessage{
				{Role: "user", Content: &sdk.TextContent{Text: text}},
				{Role: "user", Content: &sdk.ImageContent{MIMEType: "image/png", Data: []byte(chart)}},
				{Role: "user", Content: &sdk.ImageContent{MIMEType: "image/png", Data: []byte(chart[:40])}},
			}}, nil
		})
	mcptest.Configure(t, r.db.Home(), map[string]mcptest.Entry{"sky": server.Entry})
	for text, want := range map[string]string{
		"/mcp__sky__weather day=Monday": "The argument city is missing. Write /mcp__sky__weather <city> [day].",
		"/mcp__sky__wether":             "These exist: /mcp__sky__weather.",
		"/mcp__sea__tide":               "belongs to no MCP server",
	} {
		r.ExpectError(r.Send(r.session, text, event.DeliverNextStep), want)
	}
	r.run("/mcp__sky__weather day=Monday New York", event.StatusDone)
	contains(t, r.lastMessage(), "&lt;transom-hint>Weather in New York on Monday", "left out")
	equal(t, len(r.carried()["user"]), 1)
	commands := r.Commands()
	equal(t, commands[len(commands)-1].Arguments, "<city> [day]")
	r.Close()
}
