package event

// Effect is the kind of thing that a call would do.
type Effect string

// The effects of a call.
const (
	EffectNone    Effect = "none" // touches only the session
	EffectRead    Effect = "read"
	EffectWrite   Effect = "write"
	EffectRun     Effect = "run"
	EffectNetwork Effect = "network" // reaches a service in the user's name
	EffectFetch   Effect = "fetch"   // asks the web for a page
	EffectCall    Effect = "call"    // calls a tool of an MCP server
)

// Diff is a change to one file. Unified holds only hunks, from the first "@@" on.
type Diff struct {
	Path    string `json:"path"`
	Unified string `json:"unified"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Created bool   `json:"created,omitempty"`
	Deleted bool   `json:"deleted,omitempty"`
	// From is the path from which the file is moved, and which the hunks start from.
	From string `json:"from,omitempty"`
}

// Intent is what a call would do, declared before it runs. The gate judges it and the user sees it.
type Intent struct {
	Effect Effect `json:"effect"`
	// Summary is a short order in words: "Edit cart.go".
	Summary string `json:"summary"`
	// Path is the real path touched, or a command's folder: relative to the
	// project with forward slashes, or absolute when Outside.
	Path    string `json:"path,omitempty"`
	Outside bool   `json:"outside,omitempty"`
	// Link is the path as the call named it, if that led to Path through a link.
	Link    string `json:"link,omitempty"`
	Diff    *Diff  `json:"diff,omitempty"`
	Command string `json:"command,omitempty"`
	// Tool is the tool's name; for call_tool, that of the tool which it calls.
	Tool string `json:"tool,omitempty"`
	// Sandboxed marks a command that runs in the sandbox, and Escapes one that asks to leave it.
	Sandboxed bool `json:"sandboxed,omitempty"`
	Escapes   bool `json:"escapes,omitempty"`
	// Address is what a fetch asks for, and Private is set if it may reach a host that is not on the public internet.
	Address string `json:"address,omitempty"`
	Private bool   `json:"private,omitempty"`
	// Server and Arguments, which is JSON, are those of an MCP call. Harmless and Destructive are what the server says of the tool.
	Server      string `json:"server,omitempty"`
	Arguments   string `json:"arguments,omitempty"`
	Harmless    bool   `json:"harmless,omitempty"`
	Destructive bool   `json:"destructive,omitempty"`
	// Parts stand in for Path and Diff in a write that deletes a file or touches several, with one for each path.
	Parts []Intent `json:"parts,omitempty"`
	// Agent is the sub-agent that the call would start.
	Agent string `json:"agent,omitempty"`
	// Granted marks a part of a merge whose edits the user has allowed in the worktree.
	Granted bool `json:"-"`
}

// Each returns the intent's parts, or else itself.
func (i Intent) Each() []Intent {
	if len(i.Parts) > 0 {
		return i.Parts
	}
	return []Intent{i}
}

// Diffs returns the changes that the intent declares.
func (i Intent) Diffs() (diffs []Diff) {
	for _, part := range i.Each() {
		if part.Diff != nil {
			diffs = append(diffs, *part.Diff)
		}
	}
	return diffs
}

// ToolStarted marks a call that passed the gate.
type ToolStarted struct {
	CallID string  `json:"callId"`
	Intent Intent  `json:"intent"`
	Ruling *Ruling `json:"ruling,omitempty"`
}

// Outcome says how a call ended.
type Outcome string

// The outcomes of a call.
const (
	OutcomeOK        Outcome = "ok"
	OutcomeFailed    Outcome = "failed"
	OutcomeDenied    Outcome = "denied"
	OutcomeCancelled Outcome = "cancelled"
)

// Display is the part of a result that is for the user.
type Display struct {
	// Summary says in words what happened: "Read cart.go, lines 1–80".
	Summary string `json:"summary"`
	// Path and Line are where a click should lead.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
	Diff *Diff  `json:"diff,omitempty"`
	// Diffs stand in for Diff where the intent had parts.
	Diffs []Diff `json:"diffs,omitempty"`
	// Output is a command's output with its colour codes.
	Output   string `json:"output,omitempty"`
	ExitCode *int   `json:"exitCode,omitempty"`
	// Blocked marks a command that seems to have failed because of the sandbox.
	Blocked bool `json:"blocked,omitempty"`
	// Errors are the first of those that an edit caused, and MoreErrors counts the rest.
	Errors     []CodeError `json:"errors,omitempty"`
	MoreErrors int         `json:"moreErrors,omitempty"`
}

// CodeError is what a language server holds against a place in a file.
type CodeError struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// AllDiffs returns Diff or Diffs.
func (d Display) AllDiffs() []Diff {
	if d.Diff != nil {
		return []Diff{*d.Diff}
	}
	return d.Diffs
}

// ToolResult ends a call. Content is the part for the model.
type ToolResult struct {
	CallID     string  `json:"callId"`
	Outcome    Outcome `json:"outcome"`
	Content    string  `json:"content"`
	Display    Display `json:"display"`
	DurationMs int64   `json:"durationMs"`
	// Images are for the model and the user alike.
	Images []Image `json:"images,omitempty"`
	// Ruling and Intent are set for a call that was denied.
	Ruling *Ruling `json:"ruling,omitempty"`
	Intent *Intent `json:"intent,omitempty"`
}

// QuestionAsked pauses the run for an answer, for ever if TimeoutMs is 0.
type QuestionAsked struct {
	CallID    string   `json:"callId"`
	Message   string   `json:"message"`
	Options   []string `json:"options,omitempty"`
	TimeoutMs int64    `json:"timeoutMs"`
}

// QuestionAnswered ends the pause.
type QuestionAnswered struct {
	CallID   string `json:"callId"`
	Answer   string `json:"answer"`
	TimedOut bool   `json:"timedOut,omitempty"`
}

// FileSeen notes the version of a file that the model knows, which is empty if it deleted the file.
type FileSeen struct {
	Path    string `json:"path"`
	Version string `json:"version"`
}

// EditStarted is stored before a file is written, so its old bytes outlive a
// crash. Before names their blob, and is empty for a new file.
type EditStarted struct {
	CallID string `json:"callId"`
	Path   string `json:"path"`
	Before string `json:"before"`
}

// NotebookUpdated replaces the agent's notebook.
type NotebookUpdated struct {
	Content string `json:"content"`
	ByUser  bool   `json:"byUser,omitempty"`
}

// DirectoryToggled opens or closes a folder in the directory view.
type DirectoryToggled struct {
	Path string `json:"path"`
	Open bool   `json:"open"`
}

func (ToolStarted) Type() Type      { return "tool_started" }
func (ToolResult) Type() Type       { return "tool_result" }
func (QuestionAsked) Type() Type    { return "question_asked" }
func (QuestionAnswered) Type() Type { return "question_answered" }
func (FileSeen) Type() Type         { return "file_seen" }
func (EditStarted) Type() Type      { return "edit_started" }
func (NotebookUpdated) Type() Type  { return "notebook_updated" }
func (DirectoryToggled) Type() Type { return "directory_toggled" }
