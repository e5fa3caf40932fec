package engine_test

import (
	"net/http"
	"sync"
	"testing"

	"transom/backend/engine"
	"transom/backend/mcp"
	"transom/backend/mcp/signin/signintest"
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
