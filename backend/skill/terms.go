package skill

import (
	"slices"
	"strings"
	"sync"

	"transom/backend/event"
	"transom/backend/located"
	"transom/backend/permission"
)

const maxRules = 200

// readTerms takes a restriction that it can't read for a fault, since the skill would otherwise run without it.
func (s *Skill) readTerms(front located.Value, header string) (fault *located.Fault) {
	tools, hooks := front.Get("allowed-tools"), front.Get("hooks")
	servers := front.Get("mcp-servers", "allowed-mcp-servers", "mcp-allowlist")
	rules := Entries(tools)
	switch {
	case tools.Kind == located.Object || len(rules) > maxRules:
		return tools.Fault("%s must be a list of at most %d rules, such as Read, Bash(git diff:*).", tools.Name, maxRules)
	case servers.Kind == located.Object:
		return servers.Fault("%s must be a list of the names of MCP servers.", servers.Name)
	case hooks.Kind != located.Object && hooks.Kind != located.Absent:
		return hooks.Fault("hooks must have an event, such as PreToolUse, for each list of hooks.")
	}
	for _, rule := range rules {
		if permission.CheckRule(rule, false) == nil {
			s.Allowed = append(s.Allowed, rule)
		} else {
			s.Ignored = append(s.Ignored, rule)
		}
	}
	s.LimitsServers, s.Servers = servers.Kind != located.Absent, Entries(servers)
	for _, hook := range hooks.Items {
		s.Hooks, s.FrontMatter = append(s.Hooks, hook.Name), header
	}
	s.Subagents, fault = readDelegation(front.Get("subagents", "subagent-permissions"))
	return fault
}

func readDelegation(value located.Value) (*event.Delegation, *located.Fault) {
	if value.Kind == located.Absent || value.IsTrue() {
		return nil, nil
	}
	agents := value
	if value.Kind == located.Object {
		agents = value.Get("agents")
	}
	mode := value.Get("permission-mode", "mode")
	if mode.Kind != located.Absent && !slices.Contains(permission.Modes, permission.Mode(mode.Text)) {
		return nil, mode.Fault("%s must be read-only, ask, edits or auto.", mode.Name)
	}
	terms := &event.Delegation{Agents: Entries(agents), Mode: mode.Text, Tools: Entries(value.Get("allowed-tools", "tools"))}
	if agents.Kind == located.List && len(agents.Items) == 0 || slices.Contains([]string{"false", "no", "none"}, strings.ToLower(agents.Text)) {
		terms.Agents, terms.Forbidden = nil, true
	}
	return terms, nil
}

// Hooks returns the value of "hooks" in the front matter with which a skill was loaded.
func Hooks(loaded event.SkillLoaded) located.Value {
	front, _ := parseFrontMatter(loaded.Path, loaded.FrontMatter) // it was read once before
	return withFolder(front.Get("hooks"), loaded.Dir)
}

func withFolder(value located.Value, dir string) located.Value {
	value.Text = strings.ReplaceAll(value.Text, "${CLAUDE_SKILL_DIR}", dir)
	for i, item := range value.Items {
		value.Items[i] = withFolder(item, dir)
	}
	return value
}

// Claim is a file of a project that would allow or run something, with a line for each such thing.
type Claim struct {
	// Path is relative to the project, and Version is the hash of the file's text.
	Path, Version string
	Kind          event.SkillKind
	Lines         []string
}

// projectLibraries has a *Library for each root, since trust is checked often.
var projectLibraries sync.Map

// NeedingTrust lists the skills and commands of the project at root that have allowed-tools, hooks or commands.
func NeedingTrust(root string) (claims []Claim) {
	stored, _ := projectLibraries.LoadOrStore(root, NewLibrary(Places{Root: root}))
	library, _ := stored.(*Library)
	for _, s := range library.Scan().All {
		if s.Fault != nil || !s.Grants() {
			continue
		}
		claim := Claim{Path: s.Path, Version: s.Version, Kind: s.Kind}
		for _, rule := range s.Allowed {
			claim.Lines = append(claim.Lines, "allowed-tools: "+rule)
		}
		for _, hook := range Hooks(s.SkillLoaded).Items {
			claim.Lines = append(claim.Lines, hookLines(hook.Name, hook)...)
		}
		for _, command := range s.Commands {
			claim.Lines = append(claim.Lines, strings.Split("! "+command, "\n")...)
		}
		claims = append(claims, claim)
	}
	return claims
}

func hookLines(when string, value located.Value) (lines []string) {
	if command := value.Get("command"); command.IsScalar() {
		lines = strings.Split(when+": "+command.Text, "\n")
	}
	for _, item := range value.Items {
		lines = append(lines, hookLines(when, item)...)
	}
	return lines
}
