package config

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"transom/backend/store"
	"transom/backend/workspace"
)

const tokenLockPoll = 20 * time.Millisecond

var tokenShelf = store.Shelf{Kind: "signin"}

// Tokens keeps what a sign-in yields as keys are kept, each for the one address that it was given for.
type Tokens struct {
	store   *store.Store
	secrets secrets
}

// Tokens returns those of all projects.
func (c *Config) Tokens() Tokens {
	return Tokens{store: c.store, secrets: secrets{dir: filepath.Join(c.secrets.dir, "mcp"), useKeychain: c.secrets.useKeychain}}
}

// tokenKey is a hash, since an address may hold a secret too.
func tokenKey(address string) string { return workspace.Version([]byte(address)) }

// Version changes whenever the address's tokens do, and is empty if it has none. The keychain is not asked.
func (t Tokens) Version(address string) string {
	references, _ := t.store.Preferences(tokenShelf) // without a database, nobody is signed in
	return references[tokenKey(address)]
}

// Get returns "" if there is nothing. It can wait for the user to unlock the keychain.
func (t Tokens) Get(ctx context.Context, address string) (string, error) {
	reference := t.Version(address)
	if reference == "" {
		return "", nil
	}
	tokens, err := t.secrets.await(ctx, reference)
	if err != nil {
		return "", fmt.Errorf("The stored sign-in can't be read (%w). Unlock the keychain, or sign in again.", err)
	}
	return tokens, nil
}

// Put replaces the address's tokens, or with "" forgets them.
func (t Tokens) Put(address, tokens string) (err error) {
	old, reference := t.Version(address), ""
	if tokens == "" {
		err = t.store.DeletePreference(tokenShelf, tokenKey(address))
	} else if reference, err = t.secrets.write(tokens); err == nil {
		err = t.store.SetPreference(tokenShelf, tokenKey(address), reference)
	}
	if err == nil {
		t.secrets.forget(old)
	}
	return err
}

// Lock keeps other windows from the address's tokens, since a refresh token may be good for one use only.
func (t Tokens) Lock(ctx context.Context, address string) (unlock func(), err error) {
	dir := filepath.Join(t.store.Home(), "locks")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "signin-"+tokenKey(address)))
	if _, err := lock.TryLockContext(ctx, tokenLockPoll); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}
