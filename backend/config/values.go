package config

import "slices"

const maskedSecret = "••••••••"

// LayerValue is what one layer says. Source names a file, variable, flag or profile, and is empty for a stored value.
type LayerValue struct {
	Layer  Layer  `json:"layer"`
	Value  string `json:"value"`
	Source string `json:"source,omitempty"`
	// Unused is set if the value belongs to another profile, address or model than the one in force.
	Unused bool `json:"unused,omitempty"`
}

// Values are all settings as they stood for one scope at one moment.
type Values struct {
	config *Config
	dir    string
	sheets []sheet
	stacks map[string][]LayerValue
	// profile is the one in force, and lost is set if there is none of that name.
	profile string
	lost    error
	// ProjectFile is nil if the project has none.
	ProjectFile *ProjectFile
}

// Setting is a setting for display: its value, where that comes from, and what each layer says.
type Setting struct {
	Definition
	Value  string       `json:"value"`
	Layer  Layer        `json:"layer"`
	Values []LayerValue `json:"values"`
}

// Resolve reads every layer.
func (c *Config) Resolve(scope Scope) (*Values, error) {
	values := Values{config: c, dir: scope.Dir}
	var sheets []sheet
	for _, layer := range []Layer{LayerUser, LayerProject, LayerSession} {
		shelf, err := scope.shelf(layer)
		if err != nil {
			continue // the scope has no such layer
		}
		if layer == LayerProject {
			if values.ProjectFile, err = c.projectFile(scope.Dir); err != nil {
				return nil, err
			}
			if file := values.ProjectFile; file != nil && file.Trusted {
				sheets = append(sheets, newSheet(layer, ProjectFileName, file.Values))
			}
		}
		stored, err := c.store.Preferences(shelf)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, newSheet(layer, "", stored))
	}
	return values.from(append(sheets, c.overrides...))
}

// used returns the values that count, lowest first. The default always does.
func (v *Values) used(definition *Definition) []LayerValue {
	return slices.DeleteFunc(slices.Clone(v.stacks[definition.Key]), func(value LayerValue) bool { return value.Unused })
}

// Effective returns the value of the highest layer that has one.
func (v *Values) Effective(definition *Definition) LayerValue {
	used := v.used(definition)
	return used[len(used)-1]
}

// Describe returns a setting for display, with secrets masked. A list's Value holds the entries of all layers.
func (v *Values) Describe(definition *Definition) Setting {
	effective := v.Effective(definition)
	if definition.Kind == KindList {
		effective.Value = formatList(ListKey{definition}.In(v))
	}
	setting := Setting{Definition: *definition, Value: definition.Masked(effective.Value), Layer: effective.Layer}
	for _, value := range v.stacks[definition.Key] {
		value.Value = definition.Masked(value.Value)
		setting.Values = append(setting.Values, value)
	}
	return setting
}

// DescribeAll describes every setting, in the order of the form.
func (v *Values) DescribeAll() []Setting {
	settings := make([]Setting, len(Definitions))
	for i, definition := range Definitions {
		settings[i] = v.Describe(definition)
	}
	return settings
}
