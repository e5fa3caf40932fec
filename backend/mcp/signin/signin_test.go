package signin_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"transom/backend/config"
	"transom/backend/mcp/mcpconfig"
	"transom/backend/mcp/signin"
	"transom/backend/mcp/signin/signintest"
	"transom/backend/secret"
	"transom/backend/store"
)

type fixture struct {
	*signintest.Servers
	t      *testing.T
	home   string
	tokens config.Tokens
	server mcpconfig.Server
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	f := &fixture{Servers: signintest.Start(t), t: t, home: t.TempDir()}
	db, err := store.Open(f.home)
	f.expect(err, "")
	t.Cleanup(func() { _ = db.Close() })
	settings, err := config.New(db, config.Options{Getenv: func(name string) string { return map[string]string{"TRANSOM_KEYCHAIN": "off"}[name] }})
	f.expect(err, "")
	f.tokens, f.server = settings.Tokens(), mcpconfig.Server{Name: "work", Connection: mcpconfig.Connection{Transport: mcpconfig.HTTP, URL: f.URL}}
	return f
}

// expect takes "" for no error.
func (f *fixture) expect(err error, want string) {
	f.t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		f.t.Fatalf("got the error %v, want %q", err, want)
	}
}

// signIn returns the page on which the browser ends, if it was opened.
func (f *fixture) signIn(wantError string) (page string) {
	f.t.Helper()
	var browsing sync.WaitGroup
	err := signin.SignIn(f.t.Context(), f.tokens, f.server, func(address string) error {
		browsing.Go(func() { page = signintest.Browse(address) })
		return nil
	})
	browsing.Wait()
	f.expect(err, wantError)
	return page
}

func (f *fixture) client() *http.Client {
	return &http.Client{Transport: signin.NewTransport(f.tokens, f.server.URL, http.DefaultTransport)}
}

// use connects as a new process would, and lists the tools.
func (f *fixture) use() error {
	var transport sdk.Transport = &sdk.StreamableClientTransport{Endpoint: f.server.URL, HTTPClient: f.client(), DisableStandaloneSSE: true}
	if f.server.Transport == mcpconfig.SSE {
		transport = &sdk.SSEClientTransport{Endpoint: f.server.URL, HTTPClient: f.client()}
	}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(f.t.Context(), transport, nil)
	if err != nil {
		return err
	}
	defer session.Close()
	listed, err := session.ListTools(f.t.Context(), nil)
	if err == nil && listed.Tools[0].Name != "whoami" {
		return errors.New("it has other tools")
	}
	return err
}

func (f *fixture) expectIssued(want int) {
	f.t.Helper()
	if got := len(f.Issued()); got != want {
		f.t.Fatalf("%d tokens were issued, want %d", got, want)
	}
}

func (f *fixture) files() []string {
	files, _ := filepath.Glob(filepath.Join(f.home, "keys", "mcp", "*"))
	return files
}

func TestSigningInAndOut(t *testing.T) {
	for _, transport := range []mcpconfig.Transport{mcpconfig.HTTP, mcpconfig.SSE} {
		t.Run(string(transport), func(t *testing.T) {
			f := newFixture(t)
			if f.server.Transport = transport; transport == mcpconfig.SSE {
				f.server.URL = strings.TrimSuffix(f.URL, "mcp") + "sse"
			}
			f.expect(f.use(), signin.ErrNeeded.Error())
			if page := f.signIn(""); !strings.Contains(page, "Signed in") {
				t.Errorf("the browser shows %q", page)
			}
			f.expect(f.use(), "")
			f.expectIssued(1)
			if token := f.Issued()[0]; secret.Scrub(token) != secret.HiddenKey || secret.IsModelKey("", token) {
				t.Error("the token is not known as one")
			}
			if info, err := os.Stat(f.files()[0]); err != nil || runtime.GOOS != "windows" && info.Mode() != 0o600 {
				t.Errorf("the tokens' file is %v, %v", info, err)
			}
			f.expect(signin.SignOut(t.Context(), f.tokens, f.server.URL), "")
			if f.expect(f.use(), signin.ErrNeeded.Error()); len(f.files()) > 0 {
				t.Errorf("%v stayed behind", f.files())
			}
		})
	}
}

func TestATokenIsRenewedOnceForAllWhoNeedIt(t *testing.T) {
	f := newFixture(t)
	f.Set(signintest.Behaviour{Lifetime: 1}) // within oauth2's margin, so it counts as expired at once
	f.signIn("")
	f.Set(signintest.Behaviour{Down: true})
	f.expect(f.use(), "could not be renewed")
	f.Set(signintest.Behaviour{})
	together := func() {
		failures := make([]error, 4)
		var all sync.WaitGroup
		for i := range failures {
			all.Go(func() { failures[i] = f.use() })
		}
		all.Wait()
		f.expect(errors.Join(failures...), "")
	}
	together()
	f.expectIssued(2)
	f.Revoke(false)
	together()
	if f.expectIssued(3); len(f.files()) != 1 {
		t.Errorf("the tokens are in %v", f.files())
	}
	f.Revoke(true)
	if f.expect(f.use(), signin.ErrNeeded.Error()); f.tokens.Version(f.URL) != "" {
		t.Error("a refused sign-in still counts")
	}
}

func TestAConfiguredClientAndMoreScopes(t *testing.T) {
	f := newFixture(t)
	f.Set(signintest.Behaviour{Closed: true})
	f.signIn("set oauth.clientId")
	f.server.OAuth = mcpconfig.OAuth{ClientID: signintest.ClientID, ClientSecret: "wrong"}
	if page := f.signIn("invalid_grant"); !strings.Contains(page, "Not signed in") {
		t.Errorf("the browser shows %q", page)
	}
	f.server.OAuth.ClientSecret = signintest.ClientSecret
	f.signIn("")
	f.Revoke(false)
	f.expect(f.use(), "")
	f.Set(signintest.Behaviour{Closed: true, Scope: "write"})
	f.expect(f.use(), "Forbidden")
	f.signIn("")
	f.expect(f.use(), "")
}

func TestASignInThatDoesNotEndWellKeepsTheOldOne(t *testing.T) {
	f := newFixture(t)
	f.signIn("")
	f.Set(signintest.Behaviour{Refuses: true})
	if page := f.signIn("access_denied"); !strings.Contains(page, "&lt;b&gt;No.") {
		t.Errorf("the browser shows %q", page)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f.expect(signin.SignIn(ctx, f.tokens, f.server, func(address string) error {
		asked, _ := url.Parse(address)
		if page := signintest.Browse(asked.Query().Get("redirect_uri") + "?code=other&state=other"); !strings.Contains(page, "not the sign-in") {
			t.Errorf("a stale tab is shown %q", page)
		}
		cancel()
		return nil
	}), context.Canceled.Error())
	f.expect(f.use(), "")

	f.server.Headers = map[string]string{"Authorization": "Bearer own"}
	f.signIn("Remove that header")
	f.server.Connection = mcpconfig.Connection{Transport: mcpconfig.HTTP, URL: "http://mcp.invalid/mcp"}
	f.signIn("unencrypted")
	f.server.Transport = mcpconfig.Stdio
	f.signIn("nothing to sign in to")
}

func TestATokenGoesOnlyToItsServer(t *testing.T) {
	f := newFixture(t)
	f.signIn("")
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("another server got the token")
		}
	}))
	defer other.Close()
	response, err := f.client().Get(other.URL)
	f.expect(err, "")
	response.Body.Close()
	f.server.URL += "?team=other"
	f.expect(f.use(), signin.ErrNeeded.Error())
}
