// Package signintest starts an authorization server, and an MCP server that takes only its tokens.
package signintest

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"
)

// The client that the authorization server knows from the start.
const (
	ClientID     = "known-client"
	ClientSecret = "known-secret-4f9a1c7e"
)

// Behaviour is what a test can change, with Set.
type Behaviour struct {
	// Lifetime is that of a new access token, in seconds; 0 is an hour.
	Lifetime int
	// Scope is one more that the MCP server wants.
	Scope string
	// Refuses is the user's no, Closed takes no new clients, and Down fails each request for a token.
	Refuses, Closed, Down bool
}

// Servers are strict: PKCE and the resource are required, and a code or a refresh token is good for one use.
type Servers struct {
	// URL is the MCP server's. With /sse in place of /mcp it speaks SSE.
	URL    string
	issuer string

	mu        sync.Mutex
	behaviour Behaviour
	// grants has the request behind each code and refresh token, and scopes those of each access token.
	grants    map[string]url.Values
	scopes    map[string][]string
	redirects map[string][]string
	issued    []string
}

// Start serves until the test ends. The MCP server has one tool, which over HTTP tells the token.
func Start(t testing.TB) *Servers {
	s := &Servers{grants: map[string]url.Values{}, scopes: map[string][]string{}, redirects: map[string][]string{}}
	authority := http.NewServeMux()
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /.well-known/oauth-authorization-server": s.describe, "POST /register": s.register, "GET /authorize": s.authorize, "POST /token": s.token,
	} {
		authority.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			handler(w, r)
		})
	}
	server := sdk.NewServer(&sdk.Implementation{Name: "protected"}, nil)
	server.AddTool(&sdk.Tool{Name: "whoami", InputSchema: map[string]any{"type": "object"}}, func(_ context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: "You came with " + r.Extra.Header.Get("Authorization")}}}, nil
	})
	t.Cleanup(func() {
		for session := range server.Sessions() { // a client that has signed out can't end its own
			_ = session.Close()
		}
	})
	the := func(*http.Request) *sdk.Server { return server }
	protected := http.NewServeMux()
	protected.Handle("/mcp", s.protect(sdk.NewStreamableHTTPHandler(the, nil)))
	protected.Handle("/sse", s.protect(sdk.NewSSEHandler(the, nil)))
	protected.HandleFunc("/about/{path}", func(w http.ResponseWriter, r *http.Request) {
		answer(w, http.StatusOK, map[string]any{"resource": "http://" + r.Host + "/" + r.PathValue("path"), "authorization_servers": []string{s.issuer}, "scopes_supported": []string{"read"}})
	})
	s.issuer, s.URL = serve(t, authority), serve(t, protected)+"/mcp"
	return s
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	return server.URL
}

func answer(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// Set changes how the servers behave.
func (s *Servers) Set(behaviour Behaviour) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.behaviour = behaviour
}

// Revoke ends all access tokens, and with grants the refresh tokens too.
func (s *Servers) Revoke(grants bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if clear(s.scopes); grants {
		clear(s.grants)
	}
}

// Issued lists the access tokens so far.
func (s *Servers) Issued() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.issued)
}

// Browse is the user's browser, and returns the last page.
func Browse(address string) string {
	response, err := http.Get(address)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	return string(page)
}

func (s *Servers) protect(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		scopes, known := s.scopes[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
		wanted := cmp.Or(s.behaviour.Scope, "read")
		s.mu.Unlock()
		switch {
		case !known:
			w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="http://`+r.Host+"/about"+r.URL.Path+`"`)
			w.WriteHeader(http.StatusUnauthorized)
		case !slices.Contains(scopes, wanted):
			w.Header().Set("WWW-Authenticate", `Bearer error="insufficient_scope", scope="`+wanted+`"`)
			w.WriteHeader(http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	}
}

func (s *Servers) describe(w http.ResponseWriter, _ *http.Request) {
	about := map[string]any{
		"issuer": s.issuer, "authorization_endpoint": s.issuer + "/authorize", "token_endpoint": s.issuer + "/token", "response_types_supported": []string{"code"},
		"code_challenge_methods_supported": []string{"S256"}, "token_endpoint_auth_methods_supported": []string{"client_secret_post"},
	}
	if !s.behaviour.Closed {
		about["registration_endpoint"] = s.issuer + "/register"
	}
	answer(w, http.StatusOK, about)
}

func (s *Servers) register(w http.ResponseWriter, r *http.Request) {
	var client struct {
		Redirects []string `json:"redirect_uris"`
	}
	_ = json.NewDecoder(r.Body).Decode(&client)
	id := rand.Text()
	s.redirects[id] = client.Redirects
	answer(w, http.StatusCreated, map[string]any{"client_id": id, "redirect_uris": client.Redirects, "token_endpoint_auth_method": "none"})
}

func (s *Servers) authorize(w http.ResponseWriter, r *http.Request) {
	asked := r.URL.Query()
	back := url.Values{"state": {asked.Get("state")}}
	switch client := asked.Get("client_id"); {
	case client != ClientID && !slices.Contains(s.redirects[client], asked.Get("redirect_uri")), asked.Get("code_challenge_method") != "S256", asked.Get("resource") == "":
		back.Set("error", "invalid_request")
	case s.behaviour.Refuses:
		back.Set("error", "access_denied")
		back.Set("error_description", "<b>No.</b>")
	default:
		back.Set("code", rand.Text())
		s.grants[back.Get("code")] = asked
	}
	http.Redirect(w, r, asked.Get("redirect_uri")+"?"+back.Encode(), http.StatusFound)
}

func (s *Servers) token(w http.ResponseWriter, r *http.Request) {
	if s.behaviour.Down {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	given := r.FormValue("code") + r.FormValue("refresh_token")
	asked := s.grants[given]
	delete(s.grants, given)
	proven := r.FormValue("grant_type") == "refresh_token" || oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == asked.Get("code_challenge")
	if asked == nil || !proven || r.FormValue("resource") != asked.Get("resource") || r.FormValue("client_id") != asked.Get("client_id") ||
		asked.Get("client_id") == ClientID && r.FormValue("client_secret") != ClientSecret {
		answer(w, http.StatusBadRequest, map[string]any{"error": "invalid_grant"})
		return
	}
	access, refresh := rand.Text(), rand.Text()
	s.scopes[access], s.grants[refresh], s.issued = strings.Fields(asked.Get("scope")), asked, append(s.issued, access)
	answer(w, http.StatusOK, map[string]any{"access_token": access, "refresh_token": refresh, "token_type": "Bearer", "expires_in": cmp.Or(s.behaviour.Lifetime, 3600)})
}
