package event

// ChangeKind says what happened to a file.
type ChangeKind string

// The kinds of change.
const (
	Created  ChangeKind = "created"
	Modified ChangeKind = "modified"
	Deleted  ChangeKind = "deleted"
)

// ChangedFile is a line of a change set. Uncertain marks a change that someone else may have made.
type ChangedFile struct {
	Path      string     `json:"path"`
	Kind      ChangeKind `json:"kind"`
	Uncertain bool       `json:"uncertain,omitempty"`
}

// ChangeSet is Count changed files, of which Files has the first few. Manifest names
// the blob that holds each one's state before and after, and is empty if nothing changed.
type ChangeSet struct {
	Manifest string        `json:"manifest"`
	Count    int           `json:"count"`
	Files    []ChangedFile `json:"files,omitempty"`
}

// Uncovered is a file or folder that no checkpoint holds. Reason is a few words, such as "ignored".
type Uncovered struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// FilesChanged is what a call did to the files. For a background job or an interrupted call it comes later than the result.
type FilesChanged struct {
	CallID    string      `json:"callId"`
	Changes   ChangeSet   `json:"changes"`
	Uncovered []Uncovered `json:"uncovered,omitempty"`
}

// Rewound takes the files, the conversation or both back to how they were before the event From.
// That is where Step began or, if Undoes is set, an earlier rewind.
type Rewound struct {
	Step         int   `json:"step,omitempty"`
	Undoes       int64 `json:"undoes,omitempty"`
	From         int64 `json:"from"`
	Files        bool  `json:"files"`
	Conversation bool  `json:"conversation"`
	// Changes is what the rewind wrote, and Kept counts the files that it left alone.
	Changes ChangeSet `json:"changes"`
	Kept    int       `json:"kept,omitempty"`
	// Notice is what the agent is told before its next request.
	Notice string `json:"notice,omitempty"`
}

// ReviewAction is what the user does with a change.
type ReviewAction string

// The actions of a review.
const (
	ReviewKeep ReviewAction = "keep"
	ReviewUndo ReviewAction = "undo"
	ReviewRedo ReviewAction = "redo" // takes back the undo that Target names
)

// ChangesReviewed is the user's verdict on hunks of a file. Without a Path it is on all files.
type ChangesReviewed struct {
	Action ReviewAction `json:"action"`
	Path   string       `json:"path,omitempty"`
	Hunks  []string     `json:"hunks,omitempty"`
	Target int64        `json:"target,omitempty"`
	// HunkList stands in for very many Hunks, and names the blob that holds their ids.
	HunkList string `json:"hunkList,omitempty"`
	// Changes is what it wrote, and Notice what the agent is told before its next request.
	Changes ChangeSet `json:"changes"`
	Notice  string    `json:"notice,omitempty"`
}

// AgentTold puts the notices that waited into the history.
type AgentTold struct {
	Text string `json:"text"`
}

func (FilesChanged) Type() Type    { return "files_changed" }
func (Rewound) Type() Type         { return "rewound" }
func (ChangesReviewed) Type() Type { return "changes_reviewed" }
func (AgentTold) Type() Type       { return "agent_told" }
