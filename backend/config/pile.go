package config

import "cmp"

// pile judges which values of its sheets belong to the connection in force.
type pile struct {
	sheets []sheet
	named  bool
	// ours marks the sheets of the profile in force.
	ours           []bool
	address, model string
}

func newPile(sheets []sheet, profile string) pile {
	p := pile{sheets: sheets, named: profile != DefaultProfile, ours: make([]bool, len(sheets))}
	for i, s := range sheets {
		if s.sealed {
			clear(p.ours)
		}
		p.ours[i] = s.profile == profile
	}
	all := func(int) bool { return true }
	p.address, p.model = p.top(BaseURL.Definition, all), p.top(Model.Definition, all)
	return p
}

func (p pile) top(definition *Definition, among func(i int) bool) string {
	value := definition.Default
	for i, s := range p.sheets {
		if p.ours[i] && among(i) {
			value = cmp.Or(s.value(definition), value)
		}
	}
	return value
}

// counts reports whether a value of sheet i applies.
func (p pile) counts(i int, definition *Definition, value LayerValue) bool {
	s := p.sheets[i]
	switch {
	case definition == APIKey.Definition && value.Layer == LayerEnvironment && !isBound(value):
		// It goes where it would without profiles, unless a flag gives it together with one.
		flagged := value.Source == commandLine && s.value(ActiveProfile.Definition) != ""
		return p.ours[i] && (flagged || !p.named) || p.address == p.plainAddress()
	case definition == ActiveProfile.Definition:
		return p.ours[i]
	case !p.ours[i]:
		return !definition.ofConnection(value.Value)
	case definition == APIKey.Definition:
		return isBound(value) || !p.named || p.address == p.plainAddress()
	case definition == Headers.Definition:
		return cmp.Or(s.value(BaseURL.Definition), p.address) == p.address
	case definition.belongs == toModel:
		return p.model == p.top(Model.Definition, func(j int) bool { return j <= i || !s.saved && !p.sheets[j].chosen })
	}
	return true
}

// plainAddress is the one that the user has set outside any named profile.
func (p pile) plainAddress() string {
	address := BaseURL.Default
	for _, s := range p.sheets {
		if value := s.last(BaseURL.Definition); value.Value != "" && !s.saved && value.Source != ProjectFileName {
			address = value.Value
		}
	}
	return address
}

// ofConnection reports whether a value makes sense only with the address that it was set for.
func (d *Definition) ofConnection(value string) bool {
	if d == FallbackModel.Definition || d == CheapModel.Definition {
		_, profile := splitModel(value)
		return profile == "" && value != ""
	}
	return d.belongs != toUser
}
