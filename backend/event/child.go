package event

var childPayloads = []Payload{AgentAssigned{}, ChildStarted{}, ChildEnded{}}

// AgentAssigned follows SessionStarted in a sub-agent's session, and says what it is.
type AgentAssigned struct {
	// Parent is the session that started it, and Root the user's session at the top of the tree.
	Parent string `json:"parent"`
	Root   string `json:"root"`
	// Depth is 1 for a child of the user's session.
	Depth int    `json:"depth"`
	Agent string `json:"agent"`
	// Prompt is its role in the prefix.
	Prompt string `json:"prompt"`
	// Tools, unless empty, are the only ones that it has, and it never has those in Withheld. Either may end in *.
	Tools    []string `json:"tools,omitempty"`
	Withheld []string `json:"withheld,omitempty"`
	// Given are tools that it has besides, to report to Transom with. They are sent in its prefix.
	Given []string `json:"given,omitempty"`
	// Bare is set if it sees only its role and its messages, and nothing of the project.
	Bare bool `json:"bare,omitempty"`
	// Mode, unless empty, is the most permission that it gets. It never has more than its parent.
	Mode string `json:"mode,omitempty"`
	// Model is written as llm.cheapModel is, and empty for the parent's.
	Model string `json:"model,omitempty"`
}

// ChildStarted is in a parent's log for each run of a child, also a resumed one.
type ChildStarted struct {
	Child string `json:"child"`
	// CallID is empty if Transom started it: for a plan's step, a contest, a survey or an evaluation.
	CallID string `json:"callId,omitempty"`
	Agent  string `json:"agent"`
	Title  string `json:"title"`
	Model  string `json:"model,omitempty"`
	// Worktree is the folder that it works in, unless that is its parent's.
	Worktree string `json:"worktree,omitempty"`
	Resumed  bool   `json:"resumed,omitempty"`
}

// ChildEnded closes a ChildStarted. Text is the child's summary. Usage and Cost, in US dollars, include its own children's.
type ChildEnded struct {
	Child      string   `json:"child"`
	Status     Status   `json:"status"`
	Text       string   `json:"text"`
	Problem    *Problem `json:"problem,omitempty"`
	Usage      Usage    `json:"usage"`
	Cost       *float64 `json:"cost,omitempty"`
	Steps      int      `json:"steps"`
	DurationMs int64    `json:"durationMs"`
	Checks     []Check  `json:"checks,omitempty"`
}

func (AgentAssigned) Type() Type { return "agent_assigned" }
func (ChildStarted) Type() Type  { return "child_started" }
func (ChildEnded) Type() Type    { return "child_ended" }
