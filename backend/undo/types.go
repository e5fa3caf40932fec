// Package undo reads a session's checkpoints: it rewinds them, shows them for review, and tells which step wrote a line.
package undo

import (
	"time"

	"transom/backend/event"
)

// RewindRequest asks to go back to before request Step or, if Undoes is set, to before that rewound event.
// Undoing a rewind covers what that rewind covered, whatever Files and Conversation say.
type RewindRequest struct {
	Step         int   `json:"step"`
	Undoes       int64 `json:"undoes"`
	Files        bool  `json:"files"`
	Conversation bool  `json:"conversation"`
	// Confirmed are the paths, in conflict or of uncertain origin, that are to go back all the same.
	Confirmed []string `json:"confirmed"`
	// Force confirms them all.
	Force bool `json:"force,omitempty"`
	// Message takes the place of Step, and goes back to before that user_message event.
	Message int64 `json:"message,omitempty"`
}

// RewindAction is what a rewind does to a file.
type RewindAction string

// The actions of a rewind.
const (
	Restore  RewindAction = "restore"
	Recreate RewindAction = "recreate"
	Remove   RewindAction = "remove"
)

// RewindDoubt says why a file goes back only once it is confirmed.
type RewindDoubt string

// The doubts.
const (
	Conflict  RewindDoubt = "conflict"  // someone else changed the same lines since
	Uncertain RewindDoubt = "uncertain" // someone else may have made the change
	Blocked   RewindDoubt = "blocked"   // it can't go back, even if confirmed
)

// RewindFile is what a rewind does to one file.
type RewindFile struct {
	Path   string       `json:"path"`
	Action RewindAction `json:"action"`
	Doubt  RewindDoubt  `json:"doubt,omitempty"`
	// Applies is false for a file that is left alone. Merged is set if later changes by others are kept in it.
	Applies bool `json:"applies"`
	Merged  bool `json:"merged,omitempty"`
	// Note is a sentence about a doubt, a merge, or a change that Diff can't show.
	Note string `json:"note,omitempty"`
	// Diff leads from the file as it is to how it would be. Only the first text files have one.
	Diff *event.Diff `json:"diff,omitempty"`
}

// RewindPlan is what a rewind would do, or did. Files has those with a doubt first.
type RewindPlan struct {
	Step         int          `json:"step"`
	Files        []RewindFile `json:"files"`
	Conversation bool         `json:"conversation"`
	// Steps counts the requests that leave the conversation, and Message is the user's message that led to the first.
	Steps   int    `json:"steps"`
	Message string `json:"message"`
	// Uncovered is what the checkpoints leave out, and Notes are sentences on what else stays, such as commits.
	Uncovered []event.Uncovered `json:"uncovered"`
	Notes     []string          `json:"notes"`
	// EventID is the rewound event, and 0 in a preview or if there was nothing to do.
	EventID int64 `json:"eventId"`
}

// ReviewFile is how a file differs by the session's doing.
type ReviewFile struct {
	Path    string           `json:"path"`
	Kind    event.ChangeKind `json:"kind"`
	Added   int              `json:"added"`
	Removed int              `json:"removed"`
	// Kept is set once the user has kept all of it. Uncertain is set if some of it may be someone else's doing.
	Kept      bool `json:"kept"`
	Uncertain bool `json:"uncertain"`
	// Note says what lines can't show: that it is binary or a link, or has a new mode.
	Note string `json:"note,omitempty"`
}

// Review is all that a session changed and that still stands, in the order first changed.
type Review struct {
	Files     []ReviewFile      `json:"files"`
	Uncovered []event.Uncovered `json:"uncovered"`
}

// ReviewHunk replaces the lines of Before from OldStart up to OldEnd with those of After from NewStart up to NewEnd.
// Lines count from 0. The ID stays the same while other hunks come and go.
type ReviewHunk struct {
	ID       string `json:"id"`
	OldStart int    `json:"oldStart"`
	OldEnd   int    `json:"oldEnd"`
	NewStart int    `json:"newStart"`
	NewEnd   int    `json:"newEnd"`
	Kept     bool   `json:"kept"`
}

// FileReview is a file without the session's changes and as it is now. What is not text has no hunks.
type FileReview struct {
	ReviewFile
	Before string       `json:"before"`
	After  string       `json:"after"`
	Hunks  []ReviewHunk `json:"hunks"`
}

// ReviewRequest keeps or undoes Hunks of Path: all of them if none is named, and all files if Path is empty.
// Undoing all files leaves out those of uncertain origin. A redo names only Target, the undo's event, or 0 for the latest.
type ReviewRequest struct {
	Action event.ReviewAction `json:"action"`
	Path   string             `json:"path"`
	Hunks  []string           `json:"hunks"`
	Target int64              `json:"target"`
}

// BlameSpan is the lines from Start to End, counted from 1, and the step that wrote them.
type BlameSpan struct {
	Start   int       `json:"start"`
	End     int       `json:"end"`
	Session string    `json:"session"`
	Title   string    `json:"title"`
	Step    int       `json:"step"`
	CallID  string    `json:"callId"`
	Time    time.Time `json:"time"`
	Model   string    `json:"model"`
	// Summary is what the call did, and Request the user's message behind it.
	Summary   string `json:"summary"`
	Request   string `json:"request"`
	Uncertain bool   `json:"uncertain,omitempty"`
}

// AuditEntry is a call that could change something or that was refused, or else a rewind or an undo by the user.
type AuditEntry struct {
	EventID int64     `json:"eventId"`
	Time    time.Time `json:"time"`
	Step    int       `json:"step"`
	CallID  string    `json:"callId,omitempty"`
	Tool    string    `json:"tool,omitempty"`
	Summary string    `json:"summary"`
	Command string    `json:"command,omitempty"`
	// Address is what a fetch asked for, and Arguments, which is JSON, what an MCP tool was given.
	Address   string `json:"address,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	// Outcome is "denied" for a refusal, and empty while the call runs.
	Outcome   event.Outcome   `json:"outcome,omitempty"`
	Ruling    event.Ruling    `json:"ruling"`
	Amended   event.Amendment `json:"amended,omitempty"`
	Sandboxed bool            `json:"sandboxed,omitempty"`
	// Files has every file that it changed.
	Files []event.ChangedFile `json:"files"`
}
