package roster

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"transom/backend/located"
	"transom/backend/permission"
	"transom/backend/skill"
)

// Entry is a definition, and where it stands among the others.
type Entry struct {
	Agent
	// Fault is set if it is broken.
	Fault *located.Fault
	// HiddenBy is the path of the agent that has its name, or "built-in".
	HiddenBy string
	// Untrusted is set while its name or its model waits for the folder to be trusted.
	Untrusted bool
}

// Roster has the definitions in the order of precedence, the broken and the hidden ones too.
type Roster []Entry

// Roster returns what is on disk now, but for the withheld files. Trusted is asked only where that matters.
func (l *Library) Roster(trusted func() bool, withheld func(abs string) bool) Roster {
	all := slices.DeleteFunc(l.scan(), func(e Entry) bool { return e.file != "" && withheld(e.file) })
	all = append(all, builtIns()...)
	first := map[string]*Entry{}
	for i := range all {
		entry, name := &all[i], strings.ToLower(all[i].Name)
		if entry.Fault != nil {
			continue
		}
		sameName := func(other Entry) bool {
			return other.Scope != OfProject && other.Fault == nil && strings.EqualFold(other.Name, name)
		}
		rival := slices.IndexFunc(all, sameName)
		if entry.Scope == OfProject && (rival >= 0 || entry.choosesModel()) && !trusted() {
			if entry.Untrusted, entry.Model = true, ""; rival >= 0 {
				entry.HiddenBy = all[rival].place()
				continue
			}
		}
		if earlier := first[name]; earlier != nil {
			entry.HiddenBy = earlier.place()
		} else {
			first[name] = entry
		}
	}
	return all
}

func (a Agent) place() string {
	if a.Scope == BuiltIn {
		return string(BuiltIn)
	}
	return a.Path
}

// choosesModel is false for an alias, which only the user's settings give a meaning.
func (a Agent) choosesModel() bool { return a.Model != "" && !isAlias(a.Model) }

// Usable returns the agents that can be started: the built-in names first, then the others by name.
func (r Roster) Usable() (usable []Agent) {
	for _, entry := range r {
		if entry.Fault == nil && entry.HiddenBy == "" {
			usable = append(usable, entry.Agent)
		}
	}
	slices.SortFunc(usable, Compare)
	return usable
}

// Compare orders agents as Usable does.
func Compare(a, b Agent) int {
	key := func(agent Agent) string {
		name := strings.ToLower(agent.Name)
		if i := slices.Index(builtInNames, name); i >= 0 {
			return fmt.Sprint(" ", i)
		}
		return name
	}
	return strings.Compare(key(a), key(b))
}

// Faults returns one for each broken file.
func (r Roster) Faults() []located.Fault {
	faults := []located.Fault{}
	for _, entry := range r {
		if entry.Fault != nil {
			faults = append(faults, *entry.Fault)
		}
	}
	return faults
}

// Find returns the agent that a name calls, in any letter case.
func (r Roster) Find(name string) (Agent, error) {
	name = asName(name)
	usable := r.Usable()
	if i := slices.IndexFunc(usable, func(a Agent) bool { return strings.EqualFold(a.Name, name) }); i >= 0 {
		return usable[i], nil
	}
	if i := slices.IndexFunc(r, func(e Entry) bool { return e.Fault != nil && name != "" && strings.EqualFold(e.Name, name) }); i >= 0 {
		return Agent{}, fmt.Errorf("The agent %s is broken. %w", name, r[i].Fault)
	}
	if own, found := permission.ClaudeAgents[strings.ToLower(name)]; found {
		return r.Find(own)
	}
	const mostNamed = 40
	var names []string
	for _, agent := range usable[:min(len(usable), mostNamed)] {
		names = append(names, agent.Name)
	}
	return Agent{}, fmt.Errorf("There is no agent %.60q. Choose one of %s.", name, strings.Join(names, ", "))
}

// Claim is a project's agent that would replace a built-in one or choose a model, with a line for each.
type Claim struct {
	// Path is relative to the project, and Version changes with what needs trust: the model, or all of a replacement.
	Path, Version string
	Lines         []string
}

// projectLibraries has a *Library for each root, since trust is checked often.
var projectLibraries sync.Map

// NeedingTrust lists the claims of the project at root.
func NeedingTrust(root string) (claims []Claim) {
	stored, found := projectLibraries.Load(root)
	if !found {
		stored, _ = projectLibraries.LoadOrStore(root, NewLibrary(skill.Places{Root: root}))
	}
	library, _ := stored.(*Library)
	for _, entry := range library.scan() {
		claim := Claim{Path: entry.Path, Version: entry.Model}
		if isBuiltIn(entry.Name) {
			claim.Version, claim.Lines = entry.version, []string{"name: " + entry.Name + " (in place of the built-in one)"}
		}
		if entry.choosesModel() {
			claim.Lines = append(claim.Lines, "model: "+entry.Model)
		}
		if entry.Fault == nil && claim.Lines != nil {
			claims = append(claims, claim)
		}
	}
	return claims
}
