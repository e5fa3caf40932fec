package signin

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/secret"
	"transom/backend/textfile"
)

const (
	// userPatience is how long the user has in the browser.
	userPatience  = 5 * time.Minute
	maxCauseBytes = 300
)

// SignIn has open show the user a page to sign in on, waits until they have, and keeps the tokens.
func SignIn(ctx context.Context, vault Vault, server mcpconfig.Server, open func(address string) error) (err error) {
	switch address, _ := url.Parse(server.URL); {
	case server.Transport == mcpconfig.Stdio:
		return fmt.Errorf("%s is a program on this machine, so there is nothing to sign in to. Give it a token in its env.", server.Name)
	case server.Headers["Authorization"] != "":
		return fmt.Errorf("%s has an Authorization header, which is sent in place of a sign-in. Remove that header first.", server.Name)
	case !isSecure(address):
		return fmt.Errorf("A token would travel to %s unencrypted. Give it a url that begins with https://.", server.Name)
	}
	limited, cancel := context.WithTimeout(ctx, userPatience)
	defer cancel()
	back, err := listen(server.OAuth.CallbackPort, open)
	if err != nil {
		return err
	}
	defer func() { back.close(err) }()
	g, err := authorize(limited, vault, server, back)
	switch {
	case err == nil:
		return replace(ctx, vault, server.URL, g)
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return fmt.Errorf("The sign-in to %s was not finished within %.0f minutes. Try again.", server.Name, userPatience.Minutes())
	}
	remedy := "Try again, or give it a token in an Authorization header."
	if strings.Contains(err.Error(), "regist") {
		remedy = "If it takes no new clients, set oauth.clientId in its entry, or give it a token in an Authorization header."
	}
	cause := textfile.Shorten(strings.Join(strings.Fields(secret.Scrub(err.Error())), " "), maxCauseBytes)
	return fmt.Errorf("The sign-in to %s failed: %s. %s", server.Name, cause, remedy)
}

func isSecure(address *url.URL) bool {
	if address == nil {
		return false
	}
	ip, _ := netip.ParseAddr(address.Hostname())
	return address.Scheme == "https" || address.Scheme == "http" && (ip.IsLoopback() || address.Hostname() == "localhost")
}

func authorize(ctx context.Context, vault Vault, server mcpconfig.Server, back *callback) (g grant, err error) {
	request, challenge, nearby, err := provoke(ctx, server)
	if err != nil {
		return g, err
	}
	earlier, _, _ := change(ctx, vault, server.URL, func(*grant) error { return nil }) // one that can't be read is replaced
	settings := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: back.address, AuthorizationCodeFetcher: back.fetch, RequestRefreshToken: true, AcceptUnadvertisedIss: true,
		Client: &http.Client{Timeout: patience},
		ScopeFilter: func(discovered []string) []string {
			if len(server.OAuth.Scopes) > 0 {
				return server.OAuth.Scopes
			}
			return union(discovered, earlier.Lacking)
		},
		NewTokenSource: func(_ context.Context, client *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
			g = grant{
				Token: token, ClientID: client.ClientID, ClientSecret: client.ClientSecret, TokenURL: client.Endpoint.TokenURL,
				AuthStyle: client.Endpoint.AuthStyle, Resource: back.resource, Lacking: earlier.Lacking,
			}
			return oauth2.StaticTokenSource(token), nil
		},
	}
	if nearby {
		// The SDK keeps discovery from private addresses, but a company's own server signs in at one.
		settings.Client.Transport = http.DefaultTransport
	}
	identify(settings, server.OAuth)
	handler, err := auth.NewAuthorizationCodeHandler(settings)
	if err == nil {
		err = handler.Authorize(ctx, request, &http.Response{StatusCode: http.StatusUnauthorized, Header: challenge, Body: http.NoBody})
	}
	return g, err
}

func identify(settings *auth.AuthorizationCodeHandlerConfig, own mcpconfig.OAuth) {
	if own.ClientID == "" {
		settings.DynamicClientRegistrationConfig = &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName: "Transom", RedirectURIs: []string{settings.RedirectURL}, TokenEndpointAuthMethod: "none",
			GrantTypes: []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
		}}
		return
	}
	settings.PreregisteredClient = &oauthex.ClientCredentials{ClientID: own.ClientID}
	if own.ClientSecret != "" {
		settings.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: own.ClientSecret}
	}
}

// provoke asks the server without a token, for the headers that say where to sign in. A nearby server has a private address.
func provoke(ctx context.Context, server mcpconfig.Server) (request *http.Request, challenge http.Header, nearby bool, err error) {
	method, body := http.MethodPost, `{"jsonrpc":"2.0","id":0,"method":"ping"}`
	if server.Transport == mcpconfig.SSE {
		method, body = http.MethodGet, ""
	}
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) {
		peer, _ := got.Conn.RemoteAddr().(*net.TCPAddr)
		nearby = peer != nil && peer.IP.IsPrivate()
	}})
	if request, err = http.NewRequestWithContext(ctx, method, server.URL, strings.NewReader(body)); err != nil {
		return nil, nil, false, err
	}
	for name, value := range server.Headers {
		request.Header.Set(name, value)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	response, err := (&http.Client{Timeout: patience, CheckRedirect: stay}).Do(request)
	if failure, failed := errors.AsType[*url.Error](err); failed {
		return nil, nil, false, failure.Err
	}
	defer response.Body.Close()
	return request, response.Header, nearby, nil
}
