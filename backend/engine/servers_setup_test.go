package engine_test

import (
	"net/http"
	"sync"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/mcp"
	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/mcptest"
	"transom/backend/mcp/signin"
	"transom/backend/mcp/signin/signintest"
	"transom/backend/secret"
)

func TestAServerIsAddedSignedInToSwitchedOffAndRemoved(t *testing.T) {
	r, protected := newRig(t, nil), signintest.Start(t)
	defer http.DefaultClient.CloseIdleConnections()
	expect := func(state mcp.ServerPhase, signedIn bool) {
		t.Helper()
		r.AwaitServers(t.Context())
		if got := r.Servers().Servers[0]; got.State != state || got.SignedIn != signedIn {
			t.Fatalf("got %+v, want %s and %v", got, state, signedIn)
		}
	}
	signIn := func() {
		var browsing sync.WaitGroup
		defer browsing.Wait()
		r.Must(r.SignInServer(t.Context(), "work", func(address string) error {
			browsing.Go(func() { signintest.Browse(address) })
			return nil
		}))
	}
	r.Must(r.config.SetTrust(r.Root(), "", true))
	_, err := r.AddServers(engine.McpDraft{Scope: "project", Name: "work", Text: protected.URL, Headers: []string{""}})
	r.Must(err)
	expect(mcp.NeedsSignIn, false)
	signIn()
	expect(mcp.Ready, true)
	r.Must(r.SignOutServer(t.Context(), "work"))
	expect(mcp.NeedsSignIn, false)

	signIn()
	r.SetUnsaved([]string{".mcp.json"})
	r.ExpectError(r.EnableServer("work", false), "unsaved changes")
	r.SetUnsaved(nil)
	r.Must(r.EnableServer("work", false))
	expect(mcp.Disabled, false)
	r.Must(r.RemoveServer("work"))
	if left := r.Servers().Servers; len(left) > 0 || r.config.Tokens().Version(protected.URL) != "" {
		t.Errorf("the server or its tokens stayed: %v", left)
	}
}

func TestASignInIsRenewedUntilItIsRevoked(t *testing.T) {
	r, protected := newRig(t, nil), signintest.Start(t)
	defer http.DefaultClient.CloseIdleConnections()
	mcptest.Configure(t, r.db.Home(), map[string]mcptest.Entry{"work": {URL: protected.URL}})
	call := func(want string) {
		t.Helper()
		r.model.Add(do(use("mcp__work__whoami", nil)), say("Done."))
		r.send("Who am I?")
		contains(t, next[event.ToolResult](r).Content, want)
		r.ends(event.StatusDone)
		r.Wait(r.session)
	}
	// As `transom mcp login` does it, from another process.
	signIn := func() {
		var browsing sync.WaitGroup
		defer browsing.Wait()
		server := mcpconfig.Server{Connection: mcpconfig.Connection{Transport: mcpconfig.HTTP, URL: protected.URL}}
		r.Must(signin.SignIn(t.Context(), r.config.Tokens(), server, func(address string) error {
			browsing.Go(func() { signintest.Browse(address) })
			return nil
		}))
	}
	const works = "You came with Bearer " + secret.HiddenKey
	call("work needs the user to sign in")
	signIn()
	call(works)

	protected.Set(signintest.Behaviour{Lifetime: 1}) // which counts as expired at once
	protected.Revoke(false)
	call(works)
	protected.Set(signintest.Behaviour{})
	issued := len(protected.Issued())
	call(works)
	equal(t, len(protected.Issued()), issued+1)

	protected.Revoke(true)
	call("work needs the user to sign in")
	signIn()
	call(works)
}
