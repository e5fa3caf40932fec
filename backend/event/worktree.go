package event

var worktreePayloads = []Payload{SetUpStarted{}, SetUpEnded{}, WorktreeEntered{}, MergeStarted{}, WorktreeMerged{}, ConflictSettled{}}

// SetUpStarted announces the command that prepares a new worktree. The deltas of its output have ID as their call.
type SetUpStarted struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Command string `json:"command"`
}

// SetUpEnded closes a SetUpStarted. Output has its colour codes.
type SetUpEnded struct {
	ID         string  `json:"id"`
	Outcome    Outcome `json:"outcome"`
	Output     string  `json:"output"`
	DurationMs int64   `json:"durationMs"`
}

// WorktreeEntered says that a session of the user's works in a worktree from here on or, with no name, in the project again.
type WorktreeEntered struct {
	Worktree string `json:"worktree"`
	Folder   string `json:"folder"`
	Notice   string `json:"notice"`
}

// MergeStarted opens the call in which Transom writes a worktree's work into the session's folder. The model is not shown it.
type MergeStarted struct {
	Call     ToolCall `json:"call"`
	Worktree string   `json:"worktree"`
}

// ConflictKind says why a file was not merged.
type ConflictKind string

// The kinds of conflict. Here is the folder that is merged into, and there the worktree.
const (
	ConflictText         ConflictKind = "text"   // both changed the same lines
	ConflictBinary       ConflictKind = "binary" // both changed a link, or a file that is no text
	ConflictAdded        ConflictKind = "added"  // both made it
	ConflictDeletedHere  ConflictKind = "deleted_here"
	ConflictDeletedThere ConflictKind = "deleted_there"
	ConflictBlocked      ConflictKind = "blocked" // a folder, or a file above it, is in its place
	ConflictUnsaved      ConflictKind = "unsaved"
	ConflictNewer        ConflictKind = "newer"      // it changed here during the merge
	ConflictUnwritable   ConflictKind = "unwritable" // it is read-only, special or over 100 MB
	ConflictRepository   ConflictKind = "repository" // it is a submodule or a repository of its own
	ConflictRefused      ConflictKind = "refused"    // the merge was not allowed
	ConflictUnfinished   ConflictKind = "unfinished" // its worker stopped or failed, so no merge was tried
)

// Conflict is a file whose change is still only in a worktree.
type Conflict struct {
	Path string       `json:"path"`
	Kind ConflictKind `json:"kind"`
}

// WorktreeMerged says what came of bringing a worktree's work back. With Conflicts, the worktree is kept.
type WorktreeMerged struct {
	Worktree string `json:"worktree"`
	Title    string `json:"title"`
	// Folder is where the worktree has the project's files, and Commit holds them for `git show`.
	Folder    string     `json:"folder"`
	Commit    string     `json:"commit,omitempty"`
	Merged    []string   `json:"merged"`
	Conflicts []Conflict `json:"conflicts"`
	// Notice is what the agent is told of a merge by the user.
	Notice string `json:"notice,omitempty"`
}

// ConflictChoice is what the user does with a file that was not merged.
type ConflictChoice string

// The choices.
const (
	ChoiceTheirs  ConflictChoice = "theirs" // the worktree's lines win where they clash, or its whole file
	ChoiceMine    ConflictChoice = "mine"
	ChoiceMarkers ConflictChoice = "markers"
)

// ConflictSettled is the user's choice for a file of a worktree.
type ConflictSettled struct {
	Worktree string         `json:"worktree"`
	Path     string         `json:"path"`
	Choice   ConflictChoice `json:"choice"`
	Notice   string         `json:"notice"`
}

func (w WorktreeEntered) AgentNotice() string { return w.Notice }
func (m WorktreeMerged) AgentNotice() string  { return m.Notice }
func (c ConflictSettled) AgentNotice() string { return c.Notice }

func (SetUpStarted) Type() Type    { return "set_up_started" }
func (SetUpEnded) Type() Type      { return "set_up_ended" }
func (WorktreeEntered) Type() Type { return "worktree_entered" }
func (ConflictSettled) Type() Type { return "conflict_settled" }
func (MergeStarted) Type() Type    { return "merge_started" }
func (WorktreeMerged) Type() Type  { return "worktree_merged" }
