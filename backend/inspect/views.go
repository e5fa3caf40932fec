// Package inspect answers, from a session's events alone, what the model saw and why it cost what it did.
package inspect

import (
	"transom/backend/event"
	"transom/backend/prompt"
)

// CostBasis says where a cost comes from.
type CostBasis string

// The bases of a cost.
const (
	CostReported CostBasis = "reported"
	CostPriced   CostBasis = "priced" // worked out from the model's list prices
	CostUnknown  CostBasis = "unknown"
)

// MissKind is why a request was not served from the cache.
type MissKind string

// The kinds of miss.
const (
	MissChanged     MissKind = "changed"     // an epoch ended
	MissExpired     MissKind = "expired"     // too much time passed
	MissUnexplained MissKind = "unexplained" // nothing changed on our side
)

// Miss explains a cache miss in a sentence.
type Miss struct {
	Kind MissKind `json:"kind"`
	Text string   `json:"text"`
}

// Step is one request in figures. Size is as the provider reported it, once it has.
type Step struct {
	Number int `json:"number"`
	// EventID is the request_sent, and 0 for a preview.
	EventID          int64      `json:"eventId"`
	Model            string     `json:"model"`
	Size             event.Size `json:"size"`
	CachedTokens     int        `json:"cachedTokens"`
	CacheWriteTokens int        `json:"cacheWriteTokens,omitempty"`
	OutputTokens     int        `json:"outputTokens"`
	Cost             float64    `json:"cost"`
	CostBasis        CostBasis  `json:"costBasis"`
	// Summary marks a request for a summary, Compacted the first after a
	// compaction, and Milestone has the summary of a task that this step ended.
	Summary   bool   `json:"summary,omitempty"`
	Compacted bool   `json:"compacted,omitempty"`
	Milestone string `json:"milestone,omitempty"`
	Miss      *Miss  `json:"miss,omitempty"`
}

// Compaction is a snip or an archive. Step is the first step that it applies to.
type Compaction struct {
	event.Saving
	EventID int64 `json:"eventId"`
	Step    int   `json:"step"`
	Archive bool  `json:"archive"`
	// Title says in words what was done and why.
	Title string `json:"title"`
	// Detailed, as the user may have edited it, Brief and Files are an archive's.
	Detailed string   `json:"detailed,omitempty"`
	Brief    string   `json:"brief,omitempty"`
	Files    []string `json:"files,omitempty"`
	Undone   bool     `json:"undone,omitempty"`
	// Current is false once it is undone, or a later archive has taken its place. Only then can it not be undone or edited.
	Current bool `json:"current"`
}

// Overview is a session's context as it stands.
type Overview struct {
	Steps       []Step       `json:"steps"`
	Compactions []Compaction `json:"compactions"`
	// Limits is nil before the first step.
	Limits *event.LimitsObserved `json:"limits"`
	// Cost is the sum over all steps; CostBasis is the weakest among them.
	Cost      float64   `json:"cost"`
	CostBasis CostBasis `json:"costBasis"`
	Pinned    []int64   `json:"pinned"`
	Dropped   []int64   `json:"dropped"`
	Notebook  string    `json:"notebook"`
	OpenDirs  []string  `json:"openDirs"`
}

// DifferenceKind says how a block differs from the step before.
type DifferenceKind string

// The kinds of difference.
const (
	DifferenceAdded   DifferenceKind = "added"
	DifferenceRemoved DifferenceKind = "removed"
	DifferenceChanged DifferenceKind = "changed"
)

// Difference is a block that is new, gone or changed. Block is the old one only if it is gone;
// Diff and TokensBefore are set only if it changed.
type Difference struct {
	Kind         DifferenceKind  `json:"kind"`
	Zone         prompt.ZoneName `json:"zone"`
	Block        prompt.Block    `json:"block"`
	TokensBefore int             `json:"tokensBefore,omitempty"`
	Diff         *event.Diff     `json:"diff,omitempty"`
}

// Inspection is what the model saw at one step, or would see at the next.
type Inspection struct {
	Step     Step           `json:"step"`
	Steps    int            `json:"steps"`
	TailForm event.TailForm `json:"tailForm"`
	// Bytes is the size of the body on the wire, and 0 for a preview.
	Bytes int           `json:"bytes"`
	Zones []prompt.Zone `json:"zones"`
	// Files are those whose text is in the request.
	Files []string `json:"files"`
	// Differences compare it with step Since, the last one before it that asked for no summary (0 if there is none).
	Since       int          `json:"since"`
	Differences []Difference `json:"differences"`
	// Note says, for a preview, what may still change before it is sent, and for an imported step that its request is unknown.
	Note string `json:"note,omitempty"`
}
