// Package config is Transom's settings: what they are, and the layers that give them values.
package config

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"transom/backend/secret"
	"transom/backend/store"
)

// Layer is a source of settings. A higher layer replaces a lower one's value, but adds to its list.
type Layer string

// The layers, lowest first.
const (
	LayerDefault     Layer = "default"
	LayerUser        Layer = "user"
	LayerProject     Layer = "project"
	LayerSession     Layer = "session"
	LayerEnvironment Layer = "environment"
)

const commandLine = "command line"

// Scope says whose settings are meant. Either part may be empty.
type Scope struct {
	Dir     string
	Session string
}

// Config resolves settings for one process. It is safe for concurrent use.
type Config struct {
	store     *store.Store
	getenv    func(string) string
	secrets   secrets
	overrides []sheet
	trustAll  bool
	// absent has, for each folder, the ownFiles that it lacked when trustAll was first applied to it.
	absent *sync.Map
}

// Options are what the process was started with.
type Options struct {
	Getenv func(string) string
	// Flags are KEY=VALUE pairs, which outrank the environment.
	Flags []string
	// Trust trusts the project's folder without storing that decision.
	Trust bool
}

// New checks the environment and the flags, and fails if one of them is invalid.
func New(db *store.Store, options Options) (*Config, error) {
	variables, flags := newSheet(LayerEnvironment, "", nil), newSheet(LayerEnvironment, "", nil)
	c := &Config{
		store: db, getenv: options.Getenv, secrets: newSecrets(db.Home(), options.Getenv),
		overrides: []sheet{variables, flags}, trustAll: options.Trust, absent: &sync.Map{},
	}
	secret.LearnEnvironment(c.getenv)
	c.secrets.learnFiles()
	for _, definition := range Definitions {
		if value := c.getenv(definition.Env); strings.TrimSpace(value) != "" {
			if err := variables.addChecked(definition.Key, value, definition.Env); err != nil {
				return nil, fmt.Errorf("%s: %w", definition.Env, err)
			}
		}
	}
	for _, flag := range options.Flags {
		key, value, paired := strings.Cut(flag, "=")
		if !paired {
			return nil, fmt.Errorf("--set %s has no value. Write it as --set KEY=VALUE.", key)
		}
		if err := flags.addChecked(key, value, commandLine); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// With returns a copy in which values outrank everything; source says why, for the settings form.
// If they have an address, nothing of the user's own connection applies.
func (c *Config) With(source string, values map[string]string) (*Config, error) {
	top := newSheet(LayerEnvironment, "", nil)
	for key, value := range values {
		if err := top.addChecked(key, value, source); err != nil {
			return nil, err
		}
	}
	top.sealed = top.value(BaseURL.Definition) != ""
	changed := *c
	changed.overrides = append(slices.Clip(c.overrides), top)
	return &changed, nil
}

func (s sheet) addChecked(key, value, source string) error {
	definition, value, err := checked(key, value)
	if err == nil {
		s.add(definition.Key, value, source)
	}
	return err
}

func checked(key, value string) (*Definition, string, error) {
	definition, err := Lookup(key)
	if err != nil {
		return nil, "", err
	}
	if definition.Kind == KindSecret {
		secret.Learn(value)
	}
	value, err = definition.Check(value)
	return definition, value, err
}

// Set checks a value and stores it in a layer.
func (c *Config) Set(scope Scope, layer Layer, key, value string) error {
	definition, value, err := checked(key, value)
	if err != nil {
		return err
	}
	switch {
	case definition == ActiveProfile.Definition:
		return c.useProfile(scope, layer, value)
	case definition == APIKey.Definition && value != "":
		return c.setKey(scope, layer, value)
	case definition.Kind == KindSecret && value != "":
		return c.setServiceKey(scope, layer, definition, value)
	}
	return c.change(scope, layer, definition, func(shelf store.Shelf) error {
		stored, err := c.store.Preferences(shelf)
		if err == nil {
			value, err = definition.unmasked(value, stored[definition.Key])
		}
		if err != nil {
			return err
		}
		return c.store.SetPreference(shelf, definition.Key, value)
	})
}

// Unset removes a value from a layer, so that a lower one shows through.
func (c *Config) Unset(scope Scope, layer Layer, key string) error {
	definition, err := Lookup(key)
	if err != nil {
		return err
	}
	if definition == ActiveProfile.Definition {
		return c.useProfile(scope, layer, "")
	}
	return c.change(scope, layer, definition, func(shelf store.Shelf) error { return c.store.DeletePreference(shelf, definition.Key) })
}

// change runs write on a layer's shelf, and then forgets the secret that it replaced.
func (c *Config) change(scope Scope, layer Layer, definition *Definition, write func(store.Shelf) error) error {
	shelf, err := scope.shelf(layer)
	if err != nil {
		return err
	}
	before, err := c.store.Preferences(shelf)
	if err != nil {
		return err
	}
	if err := write(shelf); err != nil {
		return fmt.Errorf("%s could not be saved: %w", definition.Key, err)
	}
	if definition.Kind == KindSecret {
		c.secrets.forget(before[definition.Key])
	}
	return nil
}

// CopySession gives a fork the settings of its origin. A key stays behind, unless
// the origin has an address of its own: the key of a lower layer would go there in its place.
func (c *Config) CopySession(ctx context.Context, from, to string) error {
	values, err := c.store.Preferences(sessionShelf(from))
	if err != nil {
		return err
	}
	reference := values[APIKey.Key]
	for _, definition := range Definitions {
		if definition.Kind == KindSecret {
			delete(values, definition.Key)
		}
	}
	if reference != "" && values[BaseURL.Key] != "" {
		key, err := c.secrets.get(ctx, reference)
		if err != nil {
			return err
		}
		_, address, _ := strings.Cut(reference, " ")
		if err := c.storeKey(Scope{Session: to}, LayerSession, key, address); err != nil {
			return err
		}
	}
	for key, value := range values {
		if err := c.store.SetPreference(sessionShelf(to), key, value); err != nil {
			return err
		}
	}
	return nil
}

func sessionShelf(session string) store.Shelf {
	return store.Shelf{Kind: "session setting", Owner: session}
}

func (s Scope) shelf(layer Layer) (store.Shelf, error) {
	switch {
	case layer == LayerUser:
		return store.Shelf{Kind: "user setting"}, nil
	case layer == LayerProject && s.Dir != "":
		return store.Shelf{Kind: "project setting", Owner: s.Dir}, nil
	case layer == LayerSession && s.Session != "":
		return sessionShelf(s.Session), nil
	case layer == LayerProject || layer == LayerSession:
		return store.Shelf{}, fmt.Errorf("No %s is open. Open one, or use the user layer.", layer)
	}
	return store.Shelf{}, fmt.Errorf("The layer %q can't be changed. Use user, project or session.", layer)
}
