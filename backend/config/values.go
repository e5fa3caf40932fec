package config

const maskedSecret = "••••••••"

// LayerValue is what one layer says. Source names a file, variable or flag, and is empty for a stored value.
type LayerValue struct {
	Layer  Layer  `json:"layer"`
	Value  string `json:"value"`
	Source string `json:"source,omitempty"`
}

// Values are all settings as they stood for one scope at one moment.
type Values struct {
	config *Config
	dir    string
	stacks map[string][]LayerValue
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
	values := &Values{config: c, dir: scope.Dir, stacks: make(map[string][]LayerValue, len(Definitions))}
	for _, definition := range Definitions {
		values.stacks[definition.Key] = []LayerValue{{Layer: LayerDefault, Value: definition.Default}}
	}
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
				values.push(layer, ProjectFileName, file.Values)
			}
		}
		stored, err := c.store.Preferences(shelf)
		if err != nil {
			return nil, err
		}
		values.push(layer, "", stored)
	}
	for key, stack := range c.overrides {
		values.stacks[key] = append(values.stacks[key], stack...)
	}
	return values, nil
}

func (v *Values) push(layer Layer, source string, values map[string]string) {
	for key, value := range values {
		v.stacks[key] = append(v.stacks[key], LayerValue{Layer: layer, Value: value, Source: source})
	}
}

// Effective returns the value of the highest layer that has one.
func (v *Values) Effective(definition *Definition) LayerValue {
	stack := v.stacks[definition.Key]
	return stack[len(stack)-1]
}

// Describe returns a setting for display, with secrets masked. A list's Value holds the entries of all layers.
func (v *Values) Describe(definition *Definition) Setting {
	setting := Setting{Definition: *definition}
	for _, value := range v.stacks[definition.Key] {
		if definition.Kind == KindSecret && value.Value != "" {
			value.Value = maskedSecret
		}
		setting.Value, setting.Layer, setting.Values = value.Value, value.Layer, append(setting.Values, value)
	}
	if definition.Kind == KindList {
		setting.Value = formatList(ListKey{definition}.In(v))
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
