package config

import (
	"cmp"
	"slices"
)

// sheet is the values of one origin: a stored layer, the project's file, a profile, the variables or the flags.
type sheet struct {
	layer  Layer
	values map[string][]LayerValue
	// chosen is set if its model is picked over the configured one, whose window and prices then don't apply.
	chosen bool
	// sealed is set if no connection shows through from below.
	sealed bool
	// saved is set for a named profile's own values.
	saved bool
	// profile is the one in force at this sheet, to which its connection belongs.
	profile string
}

func newSheet(layer Layer, source string, values map[string]string) sheet {
	s := sheet{layer: layer, values: map[string][]LayerValue{}, chosen: layer == LayerSession}
	for key, value := range values {
		s.add(key, value, source)
	}
	return s
}

func (s sheet) add(key, value, source string) {
	s.values[key] = append(s.values[key], LayerValue{Layer: s.layer, Value: value, Source: source})
}

func (s sheet) last(definition *Definition) (last LayerValue) {
	if stack := s.values[definition.Key]; len(stack) > 0 {
		return stack[len(stack)-1]
	}
	return last
}

func (s sheet) value(definition *Definition) string { return s.last(definition).Value }

// profileAbove is the profile in force at this sheet, given the one beneath it.
func (s sheet) profileAbove(beneath string) string {
	if s.value(BaseURL.Definition) != "" {
		beneath = DefaultProfile // an address above a profile is another connection
	}
	return cmp.Or(s.value(ActiveProfile.Definition), beneath)
}

// from stacks up sheets, lowest first, with the profile that they pick.
func (v Values) from(sheets []sheet) (*Values, error) {
	v.sheets, v.stacks = sheets, make(map[string][]LayerValue, len(Definitions))
	all, err := v.withProfiles(slices.Clone(sheets))
	if err != nil {
		return nil, err
	}
	pile := newPile(all, v.profile)
	for _, definition := range Definitions {
		stack := []LayerValue{{Layer: LayerDefault, Value: definition.Default}}
		for i, s := range all {
			for _, value := range s.values[definition.Key] {
				value.Unused = !pile.counts(i, definition, value)
				stack = append(stack, value)
			}
		}
		v.stacks[definition.Key] = stack
	}
	v.guardConnection()
	return &v, nil
}

// withProfiles says whose each sheet is, and puts the profile in force beneath the sheet that picks it.
func (v *Values) withProfiles(sheets []sheet) ([]sheet, error) {
	v.profile, v.lost = DefaultProfile, nil
	picker := -1
	for i, s := range sheets {
		if v.profile = s.profileAbove(v.profile); s.value(ActiveProfile.Definition) != "" {
			picker = i
		}
		sheets[i].profile = v.profile
	}
	if picker < 0 {
		return sheets, nil
	}
	profiles, err := v.config.storedProfiles()
	if err != nil {
		return nil, err
	}
	if values, found := profiles[v.profile]; v.profile != DefaultProfile {
		if !found {
			v.lost = profiles.unknown(v.profile)
		}
		saved := newSheet(sheets[picker].layer, profileSource+v.profile, values)
		saved.saved, saved.profile = true, v.profile
		sheets = slices.Insert(sheets, picker, saved)
	}
	parked := newSheet(LayerUser, profileSource+DefaultProfile, profiles[DefaultProfile])
	parked.profile = DefaultProfile
	return slices.Insert(sheets, 0, parked), nil
}
