package event

var worktreePayloads = []Payload{MergeStarted{}, WorktreeMerged{}}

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

// AgentNotice implements Noticer.
func (m WorktreeMerged) AgentNotice() string { return m.Notice }

func (MergeStarted) Type() Type   { return "merge_started" }
func (WorktreeMerged) Type() Type { return "worktree_merged" }
