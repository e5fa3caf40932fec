package mcpconfig

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/located"
)

// Editor changes the files. Each change is atomic, and keeps a file's comments, order, encoding and line ends.
type Editor struct {
	Places
	// WriteProject must call write, which turns the project's file from before, nil if there is none, into after.
	// A change is own if all that it adds came from the user.
	WriteProject func(before, after []byte, own bool, write func() error) error
	// SignOut is given the address of a removed server.
	SignOut func(address string) error
}

// Mistake is an error in what the user gave, and not in a file.
type Mistake struct{ error }

// Add adds all of a draft's servers or none, and returns them as written.
func (e Editor) Add(draft Draft) ([]Server, error) {
	if given := e.Getenv(ClientSecretVariable); draft.ClientSecret != "" && draft.Scope != Project {
		draft.ClientSecret = cmp.Or(given, draft.ClientSecret)
	}
	entries, err := draft.entries()
	if err != nil {
		return nil, Mistake{err}
	}
	return e.add(draft.Scope, entries, true)
}

func (e Editor) add(scope Scope, entries []located.Value, own bool) (added []Server, err error) {
	err = e.edit(scope, own, func(lists []object) error {
		present, _ := e.entries(scope)
		for _, entry := range entries {
			server := asWritten(entry)
			switch {
			case server.Fault != nil:
				return Mistake{errors.New(server.Fault.Message)}
			case isList(entry.Name) || isAside(entry.Name):
				return Mistake{fmt.Errorf("The file needs the name %s for itself. Choose another.", entry.Name)}
			case slices.ContainsFunc(present, func(other located.Value) bool { return other.Name == entry.Name }):
				return fmt.Errorf("%s has a server named %s already. Remove that first, or choose another name.", e.shownPath(scope), entry.Name)
			case len(present) >= maxServers:
				return fmt.Errorf("A file can list %d servers. Remove some first.", maxServers)
			}
			lists[0].add(entry)
			server.Scope, server.File = scope, e.shownPath(scope)
			present, added = append(present, entry), append(added, server)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return added, nil
}

// Remove takes a server out of a scope, and signs out of it unless another entry has its address.
func (e Editor) Remove(scope Scope, name string) error {
	before := e.addresses()
	err := e.edit(scope, true, func(lists []object) error {
		err := e.missing(scope, name)
		for _, list := range lists {
			if list.remove(named(name)) {
				err = nil
			}
		}
		return err
	})
	after := e.addresses()
	for _, address := range before {
		if err == nil && !slices.Contains(after, address) {
			err = e.SignOut(address)
		}
	}
	return err
}

// addresses lists those of all entries that are trusted, also the ones that are switched off.
func (p Places) addresses() (all []string) {
	for _, scope := range scopes {
		entries, _ := p.entries(scope)
		if scope == Project && len(entries) > 0 && !p.Trusted() {
			continue
		}
		for _, entry := range entries {
			r := reader{places: p, scope: scope, entry: entry}
			all = append(all, r.connection().URL)
		}
	}
	return all
}

// SetEnabled switches a server on or off.
func (e Editor) SetEnabled(scope Scope, name string, enabled bool) error {
	return e.edit(scope, true, func(lists []object) error {
		err := e.missing(scope, name)
		for _, list := range lists {
			for _, entry := range list.children(named(name)) {
				entry.remove(func(key string) bool { return strings.EqualFold(key, "disabled") || strings.EqualFold(key, "enabled") })
				if err = nil; !enabled {
					entry.add(located.Value{Name: "disabled", Kind: located.Boolean, Text: "true"})
				}
			}
		}
		return err
	})
}

func named(name string) func(string) bool {
	return func(other string) bool { return shownName(other) == name }
}

func (e Editor) missing(scope Scope, name string) error {
	return fmt.Errorf("%s has no server named %q in the %s scope. See `transom mcp list`.", e.shownPath(scope), name, scope)
}
