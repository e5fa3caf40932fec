package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"transom/backend/store"
)

func (c *Config) ownValues(scope Scope, layer Layer) (store.Shelf, map[string]string, error) {
	shelf, err := scope.shelf(layer)
	if err != nil {
		return shelf, nil, err
	}
	own, err := c.store.Preferences(shelf)
	return shelf, own, err
}

// resolveUpTo leaves out the layers above one.
func (c *Config) resolveUpTo(scope Scope, layer Layer) (*Values, error) {
	if _, err := scope.shelf(layer); err != nil {
		return nil, err
	}
	values, err := c.Resolve(scope)
	if err != nil {
		return nil, err
	}
	sheets := values.sheets
	for sheets[len(sheets)-1].layer != layer {
		sheets = sheets[:len(sheets)-1]
	}
	return values.from(sheets)
}

// useProfile picks a profile in a layer, or none for "". The layer's own connection would hide the profile's, so it makes way.
func (c *Config) useProfile(scope Scope, layer Layer, name string) error {
	shelf, own, err := c.ownValues(scope, layer)
	if err != nil {
		return err
	}
	stored, err := c.storedProfiles()
	if err != nil {
		return err
	}
	if name != "" && !slices.Contains(stored.names(), name) {
		return stored.unknown(name)
	}
	if layer == LayerUser && name == DefaultProfile {
		name = ""
	}
	picked := own[ActiveProfile.Key]
	if name == "" && picked == "" {
		return nil
	}
	maps.DeleteFunc(own, func(key, value string) bool {
		definition, err := Lookup(key)
		return err != nil || !definition.ofConnection(value)
	})
	if layer == LayerUser && picked == "" {
		err = c.storeProfile(DefaultProfile, own)
	} else if key := ownAddressOrSecret(own); key != "" && name != DefaultProfile {
		return fmt.Errorf("The %s layer has its own %s, which would be lost. Unset it first.", layer, key)
	} else if key != "" {
		clear(own) // they are the default connection in this layer
	}
	if name != "" {
		err = cmp.Or(err, c.store.SetPreference(shelf, ActiveProfile.Key, name))
	}
	if err != nil {
		return err
	}
	for key := range own {
		err = cmp.Or(err, c.store.DeletePreference(shelf, key))
	}
	if err != nil || name != "" {
		return err
	}
	return c.unpick(shelf, layer, stored[DefaultProfile])
}

func ownAddressOrSecret(own map[string]string) string {
	for _, key := range []string{BaseURL.Key, APIKey.Key, Headers.Key} {
		if own[key] != "" {
			return key
		}
	}
	return ""
}

func (c *Config) unpick(shelf store.Shelf, layer Layer, parked map[string]string) error {
	if layer != LayerUser {
		return c.store.DeletePreference(shelf, ActiveProfile.Key)
	}
	for key, value := range parked {
		if err := c.store.SetPreference(shelf, key, value); err != nil {
			return err
		}
	}
	if err := c.store.DeletePreference(shelf, ActiveProfile.Key); err != nil {
		return err
	}
	return c.store.DeletePreference(profileShelf, DefaultProfile)
}

// ChooseModel stores a model, named as for ForModel, in a layer. It fails if a variable or a flag would override a session's.
func (c *Config) ChooseModel(scope Scope, layer Layer, name string) error {
	values, err := c.Resolve(scope)
	if err != nil {
		return err
	}
	wanted, err := values.ForModel(strings.TrimSpace(name))
	if err != nil {
		return err
	}
	if source := values.overriding(wanted); source != "" && layer == LayerSession {
		return fmt.Errorf("The model is fixed by %s. Start Transom without that to choose another.", source)
	}
	before, err := c.resolveUpTo(scope, layer)
	if err != nil {
		return err
	}
	// A session names its profile, so that a later default can't put its model at another address.
	if before.profile != wanted.profile || layer == LayerSession && before.Effective(ActiveProfile.Definition).Layer != layer {
		if err := c.useProfile(scope, layer, wanted.profile); err != nil {
			return err
		}
	}
	return c.setModel(scope, layer, Model.In(wanted))
}

// overriding names the variable or flag that keeps wanted from taking effect in a stored layer.
func (v *Values) overriding(wanted *Values) string {
	for _, s := range v.config.overrides {
		for definition, differs := range map[*Definition]func(string) bool{
			Model.Definition:         func(model string) bool { return model != Model.In(wanted) },
			BaseURL.Definition:       func(string) bool { return wanted.profile != v.profile },
			ActiveProfile.Definition: func(string) bool { return !wanted.SameModel(v) },
		} {
			if value := s.last(definition); value.Value != "" && differs(value.Value) {
				return strings.Replace(value.Source, commandLine, "the "+commandLine, 1)
			}
		}
	}
	return ""
}

// setModel drops the window and prices that the layer had for another model.
func (c *Config) setModel(scope Scope, layer Layer, model string) error {
	before, err := c.resolveUpTo(scope, layer)
	if err != nil {
		return err
	}
	for _, definition := range Definitions {
		if definition.belongs == toModel && Model.In(before) != model {
			if err := c.Unset(scope, layer, definition.Key); err != nil {
				return err
			}
		}
	}
	return c.Set(scope, layer, Model.Key, model)
}

// ResetModel lets a session follow the default model again.
func (c *Config) ResetModel(scope Scope) error {
	return cmp.Or(c.useProfile(scope, LayerSession, ""), c.Unset(scope, LayerSession, Model.Key))
}
