//go:build unix

package engine_test

import (
	"strings"
	"testing"

	"transom/backend/config"
	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/permission"
	"transom/backend/tool/gittool"
)

func TestADenyRuleCatchesACommandAnywhereInALine(t *testing.T) {
	var calls []scripted.Call
	for _, line := range []string{"true && rm a.txt", "echo $(rm a.txt)", "env X=1 rm a.txt", "sh -c 'rm a.txt'", "echo gone > a.txt"} {
		calls = append(calls, use("shell", args{"command": line}))
	}
	r := newRig(t, map[string]string{"a.txt": "kept\n"}, do(calls...), say("Done."))
	r.set("permission.allow", "shell, edit")
	r.Must(r.config.Set(config.Scope{Dir: r.Root()}, config.LayerProject, "permission.deny", "shell(rm), edit(a.txt)"))
	r.run("go", event.StatusDone)

	r.Expect("a.txt", "kept\n")
	results := stored[event.ToolResult](r)
	equal(t, len(results), len(calls))
	for _, result := range results {
		equal(t, result.Outcome, event.OutcomeDenied)
		equal(t, result.Ruling.Layer, "project")
		contains(t, result.Content, "The rule "+result.Ruling.Rule)
	}
}

func TestAlwaysAllowSparesTheNextQuestionAndNoOther(t *testing.T) {
	shell := func(line string) scripted.Reply { return do(use("shell", args{"command": line})) }
	r := newRig(t, nil, shell("echo 1 > log/a"), shell("echo 2 > log/b"), shell("echo 3 > log/c && touch other"))
	r.Write("log/", "")
	r.set("permission.mode", "ask")
	r.send("go")
	asked := next[event.PermissionRequested](r)
	r.Must(r.Allow(r.session, engine.Consent{CallID: asked.CallID, Rules: asked.Suggested, Layer: config.LayerSession}))

	asked = next[event.PermissionRequested](r)
	equal(t, strings.Join(asked.Suggested, ", "), "shell(=touch other)")
	r.Expect("log/b", "2\n")
	ruling := stored[event.ToolStarted](r)[1].Ruling
	equal(t, ruling.Rule+" "+ruling.Layer, "edit(log/**) session")
}

func TestWhatMayNotBeReadNeverReachesTheModel(t *testing.T) {
	files := map[string]string{"private/plan.txt": "needle hush\n", ".env": "needle=hush\n", "a.txt": "needle open\n", "../library/b.txt": "needle added\n", "prod": "x=1\n"}
	r := newRig(t, files, do(
		use("search", args{"pattern": "needle"}), use("search", args{"pattern": "needle", "path": "../library"}),
		use("file_read", args{"path": "link"}), use("shell", args{"command": "cat private/plan.txt"}),
		use("file_patch", args{"path": "private/plan.txt", "search": "needle husk", "replace": ""}),
	), do(use("file_read", args{"path": ".env.local"})))
	r.Link("link", "private/plan.txt")
	r.Link(".env.local", "prod")
	r.set("permission.deny", "Read(./private/**)")
	r.set("permission.folders", "../library")
	r.send("go")

	contains(t, next[event.PermissionRequested](r).Reason, ".env.local may hold secrets")
	contains(t, string(r.lastRequest().Raw), "needle open", "needle added")
	lacks(t, string(r.lastRequest().Raw), "hush")
}

func TestARuleCanNameEveryTool(t *testing.T) {
	r := newRig(t, nil, say("Hi."))
	r.run("hello", event.StatusDone)
	var names []string
	for _, sent := range r.lastRequest().Tools {
		names = append(names, sent.Name)
	}
	for _, deferred := range gittool.All(r.Workspace, nil) {
		names = append(names, deferred.Spec.Name)
	}
	for _, name := range names {
		// Rules see the name of the tool that call_tool calls.
		if err := permission.CheckRule(name, true); err != nil && name != "call_tool" {
			t.Errorf("add %s to the tools in permission/rule.go: %v", name, err)
		}
	}
}

func TestAnAgentCannotStartOneWithMoreRights(t *testing.T) {
	const child = "transom run --permission-mode auto 'write a file'"
	r := newRig(t, nil, do(use("shell", args{"command": child}), use("call_tool", args{"name": "file_write", "arguments": args{"path": "a", "content": ""}})), say("Denied."),
		do(use("shell", args{"command": child})))
	r.set("permission.mode", "read-only")
	r.set("permission.allow", "shell, edit")
	r.run("go", event.StatusDone)
	for _, result := range stored[event.ToolResult](r) {
		equal(t, result.Outcome, event.OutcomeDenied)
	}

	r.set("permission.mode", "auto")
	r.send("again")
	equal(t, next[event.PermissionRequested](r).Intent.Command, child)
}
