package engine_test

import (
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/lsp/lsptest"
)

func TestTheAgentHearsOfItsErrorsAndFindsItsWayThroughGopls(t *testing.T) {
	lsptest.Gopls(t)
	const cart = "package shop\n\nfunc Total() int { return 1 }\n\nvar _ = old\n"
	lookUp := func(name string, arguments args) scripted.Reply {
		return do(use("call_tool", args{"name": name, "arguments": arguments}))
	}
	patch := func(text string) scripted.Reply {
		return do(use("apply_patch", args{"input": "*** Begin Patch\n" + text + "\n*** End Patch"}))
	}
	r := newRig(t, map[string]string{
		"go.mod": lsptest.Module, "cart.go": cart,
		"till.go": "package shop\n\nvar _, Sum = \"😀\", Total()\n", "vault.go": "package shop\n\nvar hidden = Total()\n",
	},
		do(use("file_write", args{"path": "early.go", "content": "package shop\n\nvar _ = early\n"})), say("Written."),
		lookUp("code_definition", args{"path": "till.go", "line": 2, "name": "Total"}),
		lookUp("code_references", args{"path": "cart.go", "line": 3, "name": "Total"}),
		lookUp("code_outline", args{"path": "cart.go"}),
		lookUp("code_outline", args{"path": "vault.go"}),
		patch("*** Update File: cart.go\n-func Total() int { return 1 }\n+// Count was renamed.\n+func Count() int { return 1 }"),
		do(use("shell", args{"command": "echo 'var _ = byCommand' >> till.go"})),
		do(use("file_write", args{"path": "many.go", "content": "package shop\n" + strings.Repeat("var _ = many\n", 12)})),
		say("Done."),
	)
	r.set("language.enabled", "true")
	r.set("language.waitMs", "120000")
	r.set("permission.deny", "read(vault.go)")
	r.run("in a folder that is not trusted", event.StatusDone)
	r.Must(r.config.SetTrust(r.Root(), "", true))
	r.run("and in one that is", event.StatusDone)

	results := stored[event.ToolResult](r)
	lacks(t, results[0].Content, "undefined")
	equal(t, results[1].Content, "cart.go:3: func Total() int { return 1 }")
	contains(t, results[2].Content, "cart.go:3: ", "till.go:3: ", "Left out: 1 ")
	lacks(t, results[2].Content, "vault")
	contains(t, results[3].Content, "3-3 function Total func() int")
	contains(t, results[4].Content, "may not be read")
	equal(t, results[5].Outcome, event.OutcomeOK)
	equal(t, strings.HasSuffix(results[5].Content, "new errors after it:\ntill.go:3:20: undefined: Total"), true)
	equal(t, len(results[5].Display.Errors), 1)
	equal(t, results[6].Outcome, event.OutcomeOK)
	contains(t, r.lastMessage(), "many.go:11:9: undefined: many\n… and 2 more.")
}
