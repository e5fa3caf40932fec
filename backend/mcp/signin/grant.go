// Package signin signs in to MCP servers with OAuth, and adds the tokens to their requests.
package signin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"transom/backend/secret"
)

// patience bounds each request to an authorization server.
const patience = 30 * time.Second

// ErrNeeded says that the server wants the user to sign in.
var ErrNeeded = errors.New("the server needs you to sign in")

// Vault keeps a text for each server's address. It is config.Tokens.
type Vault interface {
	// Version changes with the text, and is empty if there is none.
	Version(address string) string
	Get(ctx context.Context, address string) (string, error)
	Put(address, text string) error
	Lock(ctx context.Context, address string) (unlock func(), err error)
}

// grant is what a sign-in leaves in the vault.
type grant struct {
	Token        *oauth2.Token    `json:"token"`
	ClientID     string           `json:"clientId"`
	ClientSecret string           `json:"clientSecret,omitempty"`
	TokenURL     string           `json:"tokenUrl"`
	AuthStyle    oauth2.AuthStyle `json:"authStyle"`
	Resource     string           `json:"resource"`
	// Lacking has the scopes that the server has asked for since, which the next sign-in asks for too.
	Lacking []string `json:"lacking,omitempty"`
}

func (g grant) accessToken() string {
	if g.Token == nil {
		return ""
	}
	return g.Token.AccessToken
}

func (g grant) learn() {
	if g.Token != nil {
		for _, text := range []string{g.Token.AccessToken, g.Token.RefreshToken, g.ClientSecret} {
			secret.LearnToken(text)
		}
	}
}

// change gives edit the address's grant while no other process can, and stores it if edit has changed it.
func change(ctx context.Context, vault Vault, address string, edit func(*grant) error) (g grant, version string, err error) {
	unlock, err := vault.Lock(ctx, address)
	if err != nil {
		return g, "", err
	}
	defer unlock()
	before, err := vault.Get(ctx, address)
	if err != nil {
		return g, "", fmt.Errorf("%w: %w", ErrNeeded, err)
	}
	_ = json.Unmarshal([]byte(before), &g) // a damaged one is as none
	g.learn()
	if err := edit(&g); err != nil {
		return g, "", err
	}
	if after := g.encoded(); after != before {
		err = vault.Put(address, after)
	}
	return g, vault.Version(address), err
}

func (g grant) encoded() string {
	if g.Token == nil {
		return ""
	}
	g.learn()
	text, _ := json.Marshal(g)
	return string(text)
}

// refresh drops a grant that is refused, and keeps one whose server is only out of reach.
func (g *grant) refresh(ctx context.Context) error {
	if g.Token.RefreshToken == "" {
		g.Token = nil
		return nil
	}
	// oauth2's own refresh can't name the resource, which MCP requires.
	request := clientcredentials.Config{
		ClientID: g.ClientID, ClientSecret: g.ClientSecret, TokenURL: g.TokenURL, AuthStyle: g.AuthStyle,
		EndpointParams: url.Values{"grant_type": {"refresh_token"}, "refresh_token": {g.Token.RefreshToken}, "resource": {g.Resource}},
	}
	client := &http.Client{Timeout: patience, CheckRedirect: stay}
	// Once sent, the old token may be spent, so the answer is awaited even if the call is cancelled.
	token, err := request.Token(context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, client))
	refusal, answered := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case err == nil:
		g.Token = token
	case answered && (refusal.Response.StatusCode <= http.StatusOK || refusal.Response.StatusCode >= http.StatusBadRequest && refusal.Response.StatusCode <= http.StatusForbidden):
		g.Token = nil
	case answered:
		return fmt.Errorf("the sign-in could not be renewed: its server answered %s", refusal.Response.Status)
	default:
		return fmt.Errorf("the sign-in could not be renewed: %w", err)
	}
	return nil
}

func stay(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// SignOut forgets the tokens for a server's address.
func SignOut(ctx context.Context, vault Vault, address string) error {
	return replace(ctx, vault, address, grant{})
}

func replace(ctx context.Context, vault Vault, address string, g grant) error {
	unlock, err := vault.Lock(ctx, address)
	if err != nil {
		return err
	}
	defer unlock()
	return vault.Put(address, g.encoded())
}
