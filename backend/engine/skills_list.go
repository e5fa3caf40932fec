package engine

import (
	"slices"

	"transom/backend/event"
	"transom/backend/located"
	"transom/backend/prompt"
)

// SkillInfo is a skill or a Markdown command as the user sees it listed.
type SkillInfo struct {
	Name        string           `json:"name"`
	Description string           `json:"description"`
	Arguments   string           `json:"arguments"`
	Kind        event.SkillKind  `json:"kind"`
	Scope       event.SkillScope `json:"scope"`
	// Path is relative to the project, or else absolute.
	Path string `json:"path"`
	// IndexTokens is what its line adds to every request at most, and BodyTokens what loading it adds.
	IndexTokens int `json:"indexTokens"`
	BodyTokens  int `json:"bodyTokens"`
	// ByAgent and ByUser say who can load it.
	ByAgent bool             `json:"byAgent"`
	ByUser  bool             `json:"byUser"`
	Terms   event.SkillTerms `json:"terms"`
	// Ignored are the entries of allowed-tools that are no rules here.
	Ignored []string `json:"ignored,omitempty"`
	// Withheld is set while its allowed tools, hooks and commands wait for the folder to be trusted.
	Withheld bool `json:"withheld"`
	// HiddenBy is the path of the skill that has its name, or the built-in command, such as "/init".
	HiddenBy string `json:"hiddenBy,omitempty"`
}

// SkillList has the skills and commands in the order of precedence, and a fault for each that is broken.
type SkillList struct {
	Skills []SkillInfo     `json:"skills"`
	Faults []located.Fault `json:"faults"`
}

// Skills lists what is on disk now.
func (e *Engine) Skills() SkillList {
	catalog, trusted := e.skills.scan(""), e.skills.trust()
	list, usable := SkillList{Skills: []SkillInfo{}, Faults: []located.Fault{}}, catalog.Usable()
	for _, s := range catalog.All {
		if s.Fault != nil {
			continue
		}
		info := SkillInfo{
			Name: s.Name, Description: s.Description, Arguments: s.Hint, Kind: s.Kind, Scope: s.Scope, Path: s.Path,
			BodyTokens: prompt.EstimateTokens(s.Body), Terms: s.SkillTerms, Ignored: s.Ignored, Withheld: withholding(s.SkillLoaded, trusted) != "",
		}
		if !slices.Contains(usable, s) {
			info.HiddenBy = catalog.Find(s.Name).Path
		} else if info.ByAgent, info.ByUser = s.ByAgent, s.ByUser; isBuiltIn(s.Name) {
			info.HiddenBy, info.ByUser = "/"+s.Name, false
		}
		if info.ByAgent {
			info.IndexTokens = prompt.EstimateTokens(s.Line())
		}
		list.Skills = append(list.Skills, info)
	}
	for _, fault := range catalog.Faults {
		list.Faults = append(list.Faults, *fault)
	}
	return list
}

func isBuiltIn(name string) bool {
	_, _, found := parseCommand("/" + name)
	return found
}
