package signin

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// Transport adds a server's token to its requests, and renews it. It never opens a browser: it fails with ErrNeeded.
type Transport struct {
	vault   Vault
	address string
	next    http.RoundTripper
	needed  atomic.Bool

	mu      sync.Mutex
	grant   grant
	version string
}

// NewTransport is for the server at address. It leaves alone a request to another origin, or with an Authorization header.
func NewTransport(vault Vault, address string, next http.RoundTripper) *Transport {
	return &Transport{vault: vault, address: address, next: next}
}

// Needed reports whether a request has failed with ErrNeeded, which the SDK does not always pass on.
func (t *Transport) Needed() bool { return t.needed.Load() }

// RoundTrip sends a request that is refused once more, with a renewed token.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	own, err := url.Parse(t.address)
	if err != nil || request.Header.Get("Authorization") != "" || request.URL.Scheme != own.Scheme || !strings.EqualFold(request.URL.Host, own.Host) {
		return t.next.RoundTrip(request)
	}
	if request.Body != nil && request.GetBody != nil {
		defer request.Body.Close() // each try takes a body of its own
	}
	refused := ""
	for try := range 2 {
		token, err := t.token(request.Context(), refused)
		if err != nil {
			return nil, err
		}
		if try > 0 && token == "" {
			break
		}
		response, err := t.send(request, token)
		if err != nil || response.StatusCode != http.StatusUnauthorized {
			return response, err
		}
		response.Body.Close()
		refused = token
	}
	t.needed.Store(true)
	return nil, ErrNeeded
}

func (t *Transport) send(request *http.Request, token string) (response *http.Response, err error) {
	request = request.Clone(request.Context())
	if request.Body != nil && request.GetBody != nil {
		if request.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if response, err = t.next.RoundTrip(request); err == nil && response.StatusCode == http.StatusForbidden && token != "" {
		t.noteLackingScopes(request.Context(), response.Header)
	}
	return response, err
}

// token returns the access token, if there is one, after renewing one that has expired or is the refused one.
func (t *Transport) token(ctx context.Context, refused string) (token string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	stale := func(g grant) bool { return g.Token != nil && (!g.Token.Valid() || g.accessToken() == refused) }
	if t.version != t.vault.Version(t.address) || stale(t.grant) {
		t.grant, t.version, err = change(ctx, t.vault, t.address, func(g *grant) error {
			if stale(*g) {
				return g.refresh(ctx)
			}
			return nil
		})
	}
	return t.grant.accessToken(), err
}

func (t *Transport) noteLackingScopes(ctx context.Context, header http.Header) {
	challenges, _ := oauthex.ParseWWWAuthenticate(header.Values("WWW-Authenticate"))
	for _, challenge := range challenges {
		if challenge.Params["error"] == "insufficient_scope" {
			_, _, _ = change(ctx, t.vault, t.address, func(g *grant) error { // the refusal itself is what the caller must hear of
				g.Lacking = union(g.Lacking, strings.Fields(challenge.Params["scope"]))
				return nil
			})
		}
	}
}

func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}
