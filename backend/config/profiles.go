package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/store"
)

// DefaultProfile is the connection that has no name: the llm settings themselves.
// While the user layer picks another profile, that layer's are parked under this name.
const DefaultProfile = "default"

const (
	profileSource       = "profile "
	maxProfileNameBytes = 60
)

var profileShelf = store.Shelf{Kind: "profile"}

// profiles has each profile's llm settings by its name.
type profiles map[string]map[string]string

func (c *Config) storedProfiles() (profiles, error) {
	stored, err := c.store.Preferences(profileShelf)
	all := profiles{}
	for name, encoded := range stored {
		values := map[string]string{}
		if json.Unmarshal([]byte(encoded), &values) == nil {
			all[name] = values
		}
	}
	return all, err
}

func (c *Config) storeProfile(name string, values map[string]string) error {
	encoded, err := json.Marshal(values)
	if err != nil {
		return err
	}
	return c.store.SetPreference(profileShelf, name, string(encoded))
}

// names has the default first.
func (p profiles) names() []string {
	named := slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(name string) bool { return name == DefaultProfile })
	return append([]string{DefaultProfile}, named...)
}

func (p profiles) unknown(name string) error {
	return &event.Problem{
		Code:   event.ProblemSetup,
		Cause:  fmt.Sprintf("There is no profile %q.", name),
		Remedy: fmt.Sprintf("Choose one of %s, or add it with `transom profile add`.", strings.Join(p.names(), ", ")),
	}
}

func tidyProfileName(name string) (string, error) {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("._-", r)
	}
	if strings.IndexFunc(name, unicode.IsLetter) != 0 || strings.ContainsFunc(name, odd) || len(name) > maxProfileNameBytes {
		return "", errors.New("A profile's name is short, begins with a letter, and has only letters, digits, dots, dashes and underscores.")
	}
	return strings.ToLower(name), nil
}

// Profile is a connection for display, with its secrets masked.
type Profile struct {
	Name    string   `json:"name"`
	BaseURL string   `json:"baseUrl"`
	Model   string   `json:"model"`
	API     string   `json:"api"`
	Headers []string `json:"headers"`
	Proxy   string   `json:"proxy"`
	HasKey  bool     `json:"hasKey"`
	// Ready is as ModelReady, and Active is set for the profile in force.
	Ready  bool `json:"ready"`
	Active bool `json:"active"`
}

// ProfileName names the profile in force.
func (v *Values) ProfileName() string { return v.profile }

// Profiles lists the default connection, then the named ones.
func (v *Values) Profiles() ([]Profile, error) {
	stored, err := v.config.storedProfiles()
	if err != nil {
		return nil, err
	}
	var all []Profile
	for _, name := range stored.names() {
		its, err := v.ForModel("@" + name)
		if err != nil {
			return nil, err
		}
		all = append(all, Profile{
			Name: name, BaseURL: BaseURL.In(its), Model: Model.In(its), API: string(API.In(its)),
			Headers: storedItems(Headers.Masked(formatList(its.headers()))), Proxy: Proxy.Masked(Proxy.In(its)),
			HasKey: its.hasOwnKey(), Ready: its.ModelReady(), Active: name == v.profile,
		})
	}
	return all, nil
}

// SaveProfile adds a profile, or changes those of its settings that are given. An empty value removes one.
func (c *Config) SaveProfile(name string, given map[string]string) error {
	name, err := ActiveProfile.Check(name)
	if err != nil {
		return err
	}
	if name == DefaultProfile {
		return errors.New("default is the connection that has no name. Choose another name, or change it with `transom config set`.")
	}
	stored, err := c.storedProfiles()
	if err != nil {
		return err
	}
	before := stored[name]
	values, key, err := changedProfile(before, given)
	if err != nil {
		return err
	}
	if key != "" {
		reference, err := c.secrets.put(key)
		if err != nil {
			return fmt.Errorf("The key could not be saved: %w", err)
		}
		values[APIKey.Key] = reference + " " + values[BaseURL.Key]
	}
	if err := c.storeProfile(name, values); err != nil {
		return err
	}
	if before[APIKey.Key] != values[APIKey.Key] {
		c.secrets.forget(before[APIKey.Key])
	}
	return nil
}

func checkedChanges(given map[string]string) (map[string]string, error) {
	changes := map[string]string{}
	for name, value := range given {
		definition, err := Lookup(name)
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(definition.Key, "llm.") || definition == ActiveProfile.Definition || definition == localServers.Definition {
			return nil, fmt.Errorf("A profile can't hold %s. Use `transom config set` for it.", definition.Key)
		}
		if value = strings.TrimSpace(value); value != "" {
			if _, value, err = checked(name, value); err != nil {
				return nil, err
			}
		}
		changes[definition.Key] = value
	}
	return changes, nil
}

// changedProfile returns a new key apart. What was set for another address or model does not carry over.
func changedProfile(before, given map[string]string) (values map[string]string, key string, err error) {
	changes, err := checkedChanges(given)
	if err != nil {
		return nil, "", err
	}
	differs := func(key string) bool { return changes[key] != "" && changes[key] != before[key] }
	values = map[string]string{}
	for _, d := range Definitions {
		value := before[d.Key]
		if differs(BaseURL.Key) && (d == APIKey.Definition || d == Headers.Definition) || differs(Model.Key) && d.belongs == toModel {
			value = ""
		}
		if change, changed := changes[d.Key]; changed && d == APIKey.Definition {
			key, value = change, ""
		} else if changed {
			if value, err = d.unmasked(change, value); err != nil {
				return nil, "", err
			}
		}
		if value != "" && value != "[]" {
			values[d.Key] = value
		}
	}
	if values[BaseURL.Key] == "" || values[Model.Key] == "" {
		return nil, "", errors.New("A profile needs an address and a model. Give a preset, or both.")
	}
	return values, key, nil
}

// RemoveProfile deletes a profile and its key. A layer of scope that picks it goes back to what lies beneath.
func (c *Config) RemoveProfile(scope Scope, name string) error {
	stored, err := c.storedProfiles()
	name = strings.ToLower(strings.TrimSpace(name))
	switch {
	case err != nil:
		return err
	case name == DefaultProfile:
		return errors.New("The default connection can't be removed. Clear its values with `transom config unset`.")
	case stored[name] == nil:
		return stored.unknown(name)
	}
	for _, layer := range []Layer{LayerSession, LayerProject, LayerUser} {
		if _, own, err := c.ownValues(scope, layer); err == nil && own[ActiveProfile.Key] == name {
			if err := c.useProfile(scope, layer, ""); err != nil {
				return err
			}
		}
	}
	if err := c.store.DeletePreference(profileShelf, name); err != nil {
		return err
	}
	c.secrets.forget(stored[name][APIKey.Key])
	return nil
}
