package config

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/zalando/go-keyring"

	"transom/backend/event"
	"transom/backend/secret"
)

const (
	keychainService = "Transom"
	inKeychain      = "keychain:"
	inFile          = "file:"
)

// secrets keeps keys out of the database, which holds only a reference to
// each. After a space, a reference may name the one address that its key is for.
type secrets struct {
	dir         string
	useKeychain bool
}

func newSecrets(home string, getenv func(string) string) secrets {
	// Without a session bus, the library would try to launch one.
	noBus := runtime.GOOS == "linux" && getenv("DBUS_SESSION_BUS_ADDRESS") == ""
	return secrets{dir: filepath.Join(home, "keys"), useKeychain: !noBus && !strings.EqualFold(getenv("TRANSOM_KEYCHAIN"), "off")}
}

// learnFiles makes the keys in files known, also those of other projects. The keychain is not asked: it may prompt.
func (s secrets) learnFiles() {
	files, _ := os.ReadDir(s.dir) // most users have no such folder
	for _, file := range files {
		if key, err := s.read(inFile + file.Name()); err == nil {
			secret.Learn(key)
		}
	}
}

func (s secrets) put(key string) (reference string, err error) {
	secret.Learn(key)
	return s.write(key)
}

func (s secrets) write(key string) (reference string, err error) {
	name := rand.Text() + ".key" // an ending that the agent's tools treat as secret
	if s.useKeychain && keyring.Set(keychainService, name, key) == nil {
		return inKeychain + name, nil
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return "", err
	}
	return inFile + name, os.WriteFile(filepath.Join(s.dir, name), []byte(key), 0o600)
}

func (s secrets) get(ctx context.Context, reference string) (string, error) {
	key, err := s.await(ctx, reference)
	if err != nil && ctx.Err() == nil {
		return "", &event.Problem{
			Code:   event.ProblemAuth,
			Cause:  fmt.Sprintf("The stored key can't be read: %v.", err),
			Remedy: "Unlock the keychain, set llm.apiKey again, or give the key in TRANSOM_API_KEY.",
		}
	}
	secret.Learn(key)
	return key, err
}

// await is read, but gives up on a keychain that waits for the user once ctx ends.
func (s secrets) await(ctx context.Context, reference string) (string, error) {
	type answer struct {
		secret string
		err    error
	}
	answered := make(chan answer, 1)
	go func() {
		secret, err := s.read(reference)
		answered <- answer{secret, err}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case got := <-answered:
		return got.secret, got.err
	}
}

func (s secrets) read(reference string) (string, error) {
	reference, _, _ = strings.Cut(reference, " ")
	if name, ok := strings.CutPrefix(reference, inFile); ok {
		secret, err := os.ReadFile(filepath.Join(s.dir, name))
		return strings.TrimSpace(string(secret)), err
	}
	if !s.useKeychain {
		return "", errors.New("it is in the keychain, which is out of reach here")
	}
	return keyring.Get(keychainService, strings.TrimPrefix(reference, inKeychain))
}

// forget is best effort: nothing refers to the secret any more.
func (s secrets) forget(reference string) {
	reference, _, _ = strings.Cut(reference, " ")
	if name, ok := strings.CutPrefix(reference, inFile); ok {
		_ = os.Remove(filepath.Join(s.dir, name))
	} else if name, ok := strings.CutPrefix(reference, inKeychain); ok && s.useKeychain {
		_ = keyring.Delete(keychainService, name)
	}
}

// ErrNoKeychain says that keys are kept in files on purpose, or for want of a session bus.
var ErrNoKeychain = errors.New("no keychain is in reach")

// CheckKeychain looks up a key that is not there, which shows whether the keychain answers. It can wait for the user.
func (c *Config) CheckKeychain() error {
	if !c.secrets.useKeychain {
		return ErrNoKeychain
	}
	if _, err := keyring.Get(keychainService, "probe"); !errors.Is(err, keyring.ErrNotFound) {
		return err
	}
	return nil
}
