package permission

import (
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/event"
)

const skillLayer = "skill"

// Under returns the policy with the terms of an active skill. Its rules only allow, so deny rules, ask rules and read-only mode still win.
func (p Policy) Under(terms event.SkillTerms) Policy {
	p.Allow = slices.Clip(p.Allow)
	for _, text := range terms.Allowed {
		p.Allow = append(p.Allow, Rule{Text: text, Layer: skillLayer})
	}
	if earlier := p.Servers; terms.LimitsServers {
		p.Servers = slices.DeleteFunc(append([]string{}, terms.Servers...), func(name string) bool {
			return earlier != nil && !slices.ContainsFunc(earlier, func(other string) bool { return strings.EqualFold(other, name) })
		})
	}
	if terms.Subagents != nil {
		p.Subagents = append(slices.Clip(p.Subagents), *terms.Subagents)
	}
	return p
}

// Reading returns the policy with the right to read in a skill's folder.
func (p Policy) Reading(dir string) Policy {
	return p.Under(event.SkillTerms{Allowed: []string{subjectRead + "(" + globEscaper.Replace(filepath.ToSlash(dir)) + "/**)"}})
}
