package mcp

import "time"

// ServerPhase is how a server is doing.
type ServerPhase string

// The states of a server.
const (
	Starting     ServerPhase = "starting"
	Ready        ServerPhase = "ready"
	Reconnecting ServerPhase = "reconnecting" // lost or unreachable, and tried again at RetryAt
	Failed       ServerPhase = "failed"       // not tried again until it is restarted or its entry changes
	NeedsSignIn  ServerPhase = "needs_sign_in"
	Untrusted    ServerPhase = "untrusted"
	Disabled     ServerPhase = "disabled"
)

// ServerHealth is a configured server as the user sees it.
type ServerHealth struct {
	Name  string `json:"name"`
	Scope string `json:"scope"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	// Transport is stdio, http or sse: the one in use, once that is known.
	Transport string `json:"transport"`
	// Target is the command or the address as written, with secrets masked.
	Target   string      `json:"target"`
	State    ServerPhase `json:"state"`
	Error    string      `json:"error,omitempty"`
	RetryAt  *time.Time  `json:"retryAt,omitempty"`
	SignedIn bool        `json:"signedIn"`
	// Software is the name and version that the server gives.
	Software string `json:"software,omitempty"`
	// Rule is the permission rule that stands for all of its tools.
	Rule      string       `json:"rule"`
	Tools     []ServerTool `json:"tools"`
	Resources int          `json:"resources"`
	Prompts   int          `json:"prompts"`
}

// ServerTool describes a tool. Name is the one for the model and for rules, and Original the server's own.
type ServerTool struct {
	Name        string `json:"name"`
	Original    string `json:"original"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description"`
	ReadOnly    bool   `json:"readOnly"`
	Destructive bool   `json:"destructive"`
	// Tokens is what its description and schema take of the context, once it is found.
	Tokens int `json:"tokens"`
}

// ServerLogLine is something that a server printed or reported, or, if Own, that Transom notes about it.
type ServerLogLine struct {
	Time time.Time `json:"time"`
	Text string    `json:"text"`
	Own  bool      `json:"own,omitempty"`
}

// Resource is something that a server offers to be read. A template's URI has {parts} to fill in.
type Resource struct {
	Server, URI, Name, Description, MediaType string
	Template                                  bool
}

// Content is a part of a resource: Text, or else Blob.
type Content struct {
	URI, MediaType, Text string
	Blob                 []byte
}

// Prompt is a message that a server writes on request. Command is mcp__SERVER__PROMPT.
type Prompt struct {
	Server, Command, Name, Description string
	Arguments                          []PromptArgument
}

// PromptArgument is a blank in a prompt.
type PromptArgument struct {
	Name, Description string
	Required          bool
}
