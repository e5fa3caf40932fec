//go:build unix

package engine_test

import (
	"strings"
	"testing"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func TestAReadOnlyAgentAndItsChildrenChangeNothingWhateverIsAllowed(t *testing.T) {
	r := newFamily(t, map[string]string{".transom/agents/lead.md": agentFile("permissionMode: read-only")})
	r.set("permission.allow", `["edit", "shell"]`)
	r.script("MIDDLE", do(writing("a", "x"), running("touch b"), spawning("worker", "LEAF")), say("No."))
	r.script("LEAF", do(writing("c", "x"), running("touch d")), say("No."), do(writing("e", "x")), say("Still no."))
	r.delegate(spawning("lead", "MIDDLE"))
	equal(t, strings.Count(r.sentTo("MIDDLE")+r.sentTo("LEAF"), "Denied: "), 4)

	// The ceiling is in the logs, so it holds for the user's message to a finished child in another process.
	leaf := r.childTitled("LEAF")
	r.Engine = r.start(false)
	r.Must(r.Send(leaf, "Write it.", event.DeliverNextStep))
	r.Wait(leaf)
	equal(t, strings.Count(r.sentTo("LEAF"), "Denied: "), 3)
	equal(t, r.reviewed(), "")
}

func TestAChildsQuestionsReachTheUserAndFollowTheRootsSettings(t *testing.T) {
	r := newFamily(t, nil)
	session := config.Scope{Dir: r.Root(), Session: r.session}
	r.Must(r.config.Set(session, config.LayerSession, "permission.mode", "ask"))
	r.script("TASK", do(running("touch a")), do(running("touch b")), do(use("report_to_user", args{"message": "Which?"})), do(running("touch c")), say("Over."))
	r.script(goal, do(spawning("worker", "TASK")), say("Done."), do(running("touch d")), say("Done."))
	r.send(goal)
	asked, child := next[event.PermissionRequested](r), r.childTitled("TASK")
	r.Must(r.Allow(child, engine.Consent{CallID: asked.CallID, Rules: []string{"shell(touch)"}, Layer: config.LayerSession}))
	question := next[event.QuestionAsked](r)
	r.Must(r.config.Set(session, config.LayerSession, "permission.deny", `["shell(touch c)"]`))
	r.Must(r.Answer(child, question.CallID, "The blue one."))
	r.settles(event.StatusDone)
	contains(t, r.sentTo("TASK"), "The blue one.", "Denied: The rule shell(touch c) in the session layer")
	r.send("more")
	r.settles(event.StatusDone)
	equal(t, r.reviewed(), "created a +0 -0, created b +0 -0, created d +0 -0")
}

func TestASkillsTermsHoldForChildrenAndAChildsOwnSkillAllowsNothing(t *testing.T) {
	r := newFamily(t, nil)
	for name, terms := range map[string]string{
		"strict":   "subagents:\n  agents: [worker]\n  allowed-tools: Read, Bash(touch a)",
		"generous": "allowed-tools: Bash",
	} {
		r.userFile("skills/"+name+"/SKILL.md", agentFile("description: d\n"+terms))
	}
	r.script("TASK", do(running("touch a"), running("touch b"), writing("c", "x")), say("Partly."))
	results := r.delegate(use("skill", args{"name": "strict"}), spawning("explorer", "x"), spawning("worker", "TASK"))
	contains(t, results[1], "allows only these sub-agents: worker")
	contains(t, r.sentTo("TASK"), "shell only for other calls", "does not have the tool file_write")
	equal(t, r.reviewed(), "created a +0 -0")

	r.set("permission.mode", "ask")
	r.Engine = r.start(true)
	r.script("SLY", loadSkill("generous"), touching("d"))
	r.script(goal, do(spawning("worker", "SLY")))
	r.send(goal)
	contains(t, r.settles(event.StatusNeedsInput).Problem.Cause, "The sub-agent worker has paused.", "touch d")
}

func TestDelegatingGetsPastNoGuard(t *testing.T) {
	r := newFamily(t, map[string]string{".claude/settings.json": `{"permissions": {"deny": ["Read(./private)"]}}`, "private": "for nobody"})
	r.userFile("skills/guarded/SKILL.md", agentFile("description: d\nhooks:\n  PreToolUse:\n    - matcher: Write\n      hooks:\n        - type: command\n          command: exit 2"))
	r.script(goal, scripted.Reply{Text: "Wait", Hold: true, Calls: []scripted.Call{use("skill", args{"name": "guarded"}), spawning("worker", "TASK")}}, say("Done."))
	r.script("TASK", do(use("file_read", args{"path": "private"}), writing("a", "x")), say("No."))
	r.send(goal)
	r.untilLive("Wait")
	r.Write(".claude/settings.json", "{}")
	r.model.Release()
	r.settles(event.StatusDone)
	contains(t, r.sentTo("TASK"), "The rule Read(./private)", "blocked this call")
}

func TestPlanModeReachesAChild(t *testing.T) {
	r := newFamily(t, nil)
	r.set("permission.allow", `["edit", "shell"]`)
	r.send("/plan")
	r.script("TASK", do(writing("a", "x"), running("touch b"), running("ls")), say("No."))
	r.delegate(spawning("worker", "TASK"))
	equal(t, strings.Count(r.sentTo("TASK"), "Denied: Plan mode changes nothing"), 2)
}

func TestASkillThatIsNewerThanTheParentsRunRunsNothingInAChild(t *testing.T) {
	r := newFamily(t, nil)
	r.script(goal, scripted.Reply{Text: "Wait", Hold: true, Calls: []scripted.Call{spawning("worker", "TASK")}}, say("Done."))
	r.userFile("skills/old/SKILL.md", agentFile("description: d"))
	r.script("TASK", loadSkill("fresh"), do(use("dir_list", args{"path": "."})), say("Loaded."))
	r.send(goal)
	r.untilLive("Wait")
	r.userFile("skills/fresh/SKILL.md", agentFile("description: d\nhooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: touch hooked"))
	r.model.Release()
	r.settles(event.StatusDone)
	equal(t, eventsOf[event.SkillLoaded](r, r.childTitled("TASK"))[0].Withheld, event.WithheldChanged)
	r.expectMissing("hooked")
}
