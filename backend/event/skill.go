package event

// SkillKind says what stands behind a name that can follow a slash.
type SkillKind string

// The kinds.
const (
	SkillFolder  SkillKind = "skill"   // a folder with a SKILL.md
	SkillCommand SkillKind = "command" // a Markdown file
	SkillPrompt  SkillKind = "prompt"  // a prompt of an MCP server
)

// SkillScope says whose a skill is.
type SkillScope string

// The scopes.
const (
	SkillOfUser    SkillScope = "user"
	SkillOfProject SkillScope = "project"
	SkillOfServer  SkillScope = "server"
)

// Delegation is what a skill says of the sub-agents that are started while it is active.
type Delegation struct {
	// Agents, unless empty, are the only ones that may be started. With Forbidden none may.
	Agents    []string `json:"agents,omitempty"`
	Forbidden bool     `json:"forbidden,omitempty"`
	// Mode and Tools, unless empty, are the most that they get.
	Mode  string   `json:"mode,omitempty"`
	Tools []string `json:"tools,omitempty"`
}

// SkillTerms are what holds while a skill is active.
type SkillTerms struct {
	// Allowed are permission rules for calls that then need no approval.
	Allowed []string `json:"allowed,omitempty"`
	// With LimitsServers, only the tools of the MCP servers in Servers may be called.
	LimitsServers bool        `json:"limitsServers,omitempty"`
	Servers       []string    `json:"servers,omitempty"`
	Subagents     *Delegation `json:"subagents,omitempty"`
	// Hooks are the names of the events that it has hooks for.
	Hooks []string `json:"hooks,omitempty"`
	// Commands are its !`command` lines, which run before the next request.
	Commands []string `json:"commands,omitempty"`
}

// Grants reports whether the terms allow or run anything, which takes the user's trust.
func (t SkillTerms) Grants() bool { return len(t.Allowed)+len(t.Hooks)+len(t.Commands) > 0 }

// Withholding says why a skill was loaded without what it would allow or run.
type Withholding string

// The reasons.
const (
	WithheldUntrusted Withholding = "untrusted" // it is the project's, and the folder is not trusted
	WithheldChanged   Withholding = "changed"   // the agent loaded it, and it was written during that run
	WithheldImported  Withholding = "imported"
)

// SkillLoaded makes a skill active. It is an event where the agent loads one, and part of the message where the user does.
type SkillLoaded struct {
	SkillTerms
	Name  string     `json:"name"`
	Kind  SkillKind  `json:"kind"`
	Scope SkillScope `json:"scope"`
	// Path is its file: relative to the project, or else absolute. Dir is the real folder whose files the agent may then read.
	Path string `json:"path,omitempty"`
	Dir  string `json:"dir,omitempty"`
	// FrontMatter is kept if it has hooks.
	FrontMatter string      `json:"frontMatter,omitempty"`
	Withheld    Withholding `json:"withheld,omitempty"`
}

// Withhold returns the skill with nothing that allows or runs. What it restricts stays.
func (s SkillLoaded) Withhold(why Withholding) SkillLoaded {
	if s.Grants() {
		s.Allowed, s.Hooks, s.Commands, s.FrontMatter, s.Withheld = nil, nil, nil, "", why
	}
	return s
}

// Expansion is what a message that begins with /name stands for. The model gets Text in the place of what was typed.
type Expansion struct {
	Text  string      `json:"text"`
	Skill SkillLoaded `json:"skill"`
}

// SkillCommandsStarted opens the shell calls for the !`command` lines of the skills that were just loaded.
// They go the way of a reply's calls, and the model gets their results as attachments.
type SkillCommandsStarted struct {
	Calls []ToolCall `json:"calls"`
}

func (SkillLoaded) Type() Type          { return "skill_loaded" }
func (SkillCommandsStarted) Type() Type { return "skill_commands_started" }
