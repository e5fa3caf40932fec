package service

import (
	"slices"
	"testing"

	"transom/backend/engine"
	"transom/backend/mcp"
	"transom/backend/mcp/signin/signintest"
)

func TestSigningInFromThePageCanBeCancelledAndBegunAgain(t *testing.T) {
	app, stage := newApp(t, nil)
	extensions, remote := &Extensions{app: app}, signintest.Start(t)
	expect := func(state mcp.ServerPhase, tools int) {
		t.Helper()
		app.project.Load().engine.AwaitServers(t.Context())
		list, err := extensions.Servers()
		stage.Must(err)
		if got := list.Servers[0]; got.State != state || got.ToolCount != tools || len(got.Tools) > 0 {
			t.Fatalf("got %+v, want it %s with %d tools", got, state, tools)
		}
	}
	begin := func() string {
		t.Helper()
		page, err := extensions.BeginSignIn("work")
		stage.Must(err)
		return page
	}
	_, err := extensions.BeginSignIn("work")
	stage.ExpectError(err, "work")
	_, err = extensions.Add(engine.McpDraft{Scope: "user", Name: "work", Text: remote.URL})
	stage.Must(err)
	expect(mcp.NeedsSignIn, 0)

	begin()
	extensions.CancelSignIn()
	stage.Must(extensions.AwaitSignIn())
	expect(mcp.NeedsSignIn, 0)

	begin()
	signintest.Browse(begin())
	stage.Must(extensions.AwaitSignIn())
	expect(mcp.Ready, 1)
	report, err := extensions.Tools()
	stage.Must(err)
	if !slices.ContainsFunc(report.Tools, func(tool ReportedTool) bool { return tool.Name == "mcp__work__whoami" && tool.Original == "whoami" }) {
		t.Fatal("the server's tool is not listed")
	}

	stage.Must(extensions.SignOut("work"))
	expect(mcp.NeedsSignIn, 0)
}
