package skill

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/located"
	"transom/backend/tag"
	"transom/backend/textfile"
)

// Catalog has the skills and commands in the order of precedence, the broken and the hidden ones too.
type Catalog struct {
	All    []*Skill
	Faults []*located.Fault
}

// Without leaves out those whose real path is withheld.
func (c Catalog) Without(withheld func(abs string) bool) Catalog {
	c.All = slices.DeleteFunc(slices.Clone(c.All), func(s *Skill) bool { return s.file != "" && withheld(s.file) })
	return c
}

// Find returns the skill that a name calls, in any letter case, or nil. It is a broken one only if no other has the name.
func (c Catalog) Find(name string) *Skill {
	for _, test := range []func(*Skill) bool{
		func(s *Skill) bool { return s.Fault == nil && strings.EqualFold(s.Name, name) },
		func(s *Skill) bool { return s.Fault == nil && strings.EqualFold(s.Alias, name) },
		func(s *Skill) bool { return strings.EqualFold(s.Name, name) || strings.EqualFold(s.Alias, name) },
	} {
		if i := slices.IndexFunc(c.All, test); i >= 0 {
			return c.All[i]
		}
	}
	return nil
}

// Usable returns those that are whole, and whose name no earlier one has.
func (c Catalog) Usable() (usable []*Skill) {
	taken := map[string]bool{}
	for _, s := range c.All {
		if name := strings.ToLower(s.Name); s.Fault == nil && !taken[name] {
			taken[name], usable = true, append(usable, s)
		}
	}
	return usable
}

// ForAgent returns those that the agent may load.
func (c Catalog) ForAgent() []*Skill {
	return slices.DeleteFunc(c.Usable(), func(s *Skill) bool { return !s.ByAgent })
}

// Line is the skill's line in the index.
func (s *Skill) Line() string { return s.line(maxDescriptionBytes) }

func (s *Skill) line(most int) string {
	if most == 0 {
		return "- " + s.Name
	}
	return "- " + s.Name + ": " + tag.EscapeCalls(tag.Escape(textfile.Shorten(s.Description, most)))
}

// Index lists skills in about budget bytes. It shortens the descriptions first, then leaves them out, and then names.
func Index(skills []*Skill, budget int) string {
	var lines []string
	for _, most := range []int{maxDescriptionBytes, 500, 250, 120, 60, 0} {
		lines = nil
		for room, i := budget, 0; i < len(skills); i++ {
			line := skills[i].line(most)
			if room -= len(line) + 1; room < 0 {
				break
			}
			lines = append(lines, line)
		}
		if len(lines) == len(skills) && most > 0 {
			return strings.Join(lines, "\n")
		}
	}
	return strings.Join(append(lines, fmt.Sprintf("There are %d in all. %s", len(skills), searchAdvice)), "\n")
}

const searchAdvice = "Give skill a few words as the name to search their descriptions."

// Unlisted returns the skills that an index lacks, unless it has already sent the agent to search.
func Unlisted(skills []*Skill, index string) []*Skill {
	if strings.HasSuffix(index, searchAdvice) {
		return nil
	}
	listed := map[string]bool{}
	for line := range strings.Lines(index) {
		name, _, _ := strings.Cut(strings.TrimPrefix(line, "- "), ": ")
		listed[name] = true
	}
	return slices.DeleteFunc(slices.Clone(skills), func(s *Skill) bool { return listed[s.Name] })
}

// Search returns the skills that have words of the query, the best first.
func Search(skills []*Skill, query string) []*Skill {
	words, scores := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return strings.ContainsRune(" ,-_:/", r) }), map[*Skill]int{}
	for _, s := range skills {
		name, description := strings.ToLower(s.Name), strings.ToLower(s.Description)
		for _, word := range words {
			scores[s] += 2*min(strings.Count(name, word), 1) + min(strings.Count(description, word), 1)
		}
	}
	found := slices.DeleteFunc(slices.Clone(skills), func(s *Skill) bool { return scores[s] == 0 })
	slices.SortStableFunc(found, func(a, b *Skill) int { return scores[b] - scores[a] })
	return found
}
