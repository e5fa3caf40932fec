package config

import "fmt"

// Check finds what would stop a run, or be ignored by it: a bad project file or stored value, a missing profile or variable.
func (v *Values) Check() error {
	if err := v.CheckProjectFile(); err != nil {
		return err
	}
	for _, definition := range Definitions {
		for _, value := range v.used(definition)[1:] {
			if _, err := definition.Check(value.Value); err != nil {
				return fmt.Errorf("The %s layer has a bad value. %w", value.Layer, err)
			}
		}
	}
	for _, name := range []string{"", FallbackModel.In(v), CheapModel.In(v)} {
		its, err := v.ForModel(name)
		if err == nil {
			_, err = its.Connection()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
