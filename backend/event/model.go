package event

import (
	"encoding/json"
	"time"
)

// TailForm is how the tail travels on the wire.
type TailForm string

// The forms of the tail.
const (
	TailReplace TailForm = "replace" // sent whole and last, never kept
	TailAppend  TailForm = "append"  // changed sections are added and kept
)

// Section is a piece of the tail. Path tells apart those of one name, such as instruction files.
type Section struct {
	Name string `json:"name"`
	Path string `json:"path,omitempty"`
	Text string `json:"text"`
}

// Instructions is the name of the modules, and of the tail's sections, that hold an instruction file.
const Instructions = "instructions"

// Module is a piece of the system prompt. Source is its layer, or an
// instruction file's scope, and Path the file that it came from, if any.
type Module struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	Source  string `json:"source"`
	Path    string `json:"path,omitempty"`
	Text    string `json:"text"`
}

// ToolSpec is a tool as the model sees it. Parameters is a JSON Schema.
type ToolSpec struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Wire is how an epoch's requests are put. The zero value is Chat Completions with native tools.
type Wire struct {
	API        string `json:"api,omitempty"`
	Effort     string `json:"effort,omitempty"`
	XML        bool   `json:"xml,omitempty"`
	Transcript bool   `json:"transcript,omitempty"`
	// LongCache asks the provider to keep the prompt for an hour.
	LongCache bool `json:"longCache,omitempty"`
	// Blind puts a note in place of each image.
	Blind bool `json:"blind,omitempty"`
}

// CacheLifetime is how long a prompt that is not used can be expected to stay cached.
func (w Wire) CacheLifetime() time.Duration {
	if w.LongCache {
		return time.Hour
	}
	return 5 * time.Minute
}

// Image is a picture in a message. Blob names its bytes.
type Image struct {
	Blob      string `json:"blob"`
	MediaType string `json:"mediaType"`
	Name      string `json:"name"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	// Bytes is the size of a result's image.
	Bytes int `json:"bytes,omitempty"`
}

// EpochStarted freezes the prefix, applies the compactions and edits before it,
// and empties the tail. Until the next one, history only grows.
type EpochStarted struct {
	Reason   string   `json:"reason"`
	Endpoint string   `json:"endpoint"`
	Model    string   `json:"model"`
	TailForm TailForm `json:"tailForm"`
	Wire     Wire     `json:"wire,omitzero"`
	// Window sized the instruction files. Pointers shortens a read of what the request already holds.
	Window   int        `json:"window"`
	Pointers bool       `json:"pointers"`
	Modules  []Module   `json:"modules"`
	Tools    []ToolSpec `json:"tools"`
	// Imported marks an epoch that began elsewhere. It is only a record, and no request goes on with it.
	Imported bool `json:"imported,omitempty"`
}

// TailObserved records the sections of the tail that changed. Empty text removes a section.
type TailObserved struct {
	Sections []Section `json:"sections"`
}

// RequestSent begins a step; steps count from 1. Body names the stored bytes, and is 0 for an imported step that has none.
type RequestSent struct {
	Step  int    `json:"step"`
	Model string `json:"model"`
	Body  int64  `json:"body"`
	Bytes int    `json:"bytes"`
	Size  Size   `json:"size"`
	// Estimate is the tokens before calibration, which the reported ones are set against.
	Estimate int `json:"estimate"`
	// Summary is set if the step asks for a summary. It streams no deltas, and a SummaryReceived ends it.
	Summary *SummaryRequest `json:"summary,omitempty"`
	// Prices is set if Model is not the epoch's.
	Prices *Prices `json:"prices,omitempty"`
}

// SummaryRequest is the history up to the message or reply Through, followed by Instruction.
type SummaryRequest struct {
	Through     int64  `json:"through"`
	Instruction string `json:"instruction"`
}

// RequestFailed reports an attempt that will be made again after DelayMs.
// What that attempt streamed is void.
type RequestFailed struct {
	Step        int     `json:"step"`
	Attempt     int     `json:"attempt"`
	MaxAttempts int     `json:"maxAttempts"`
	DelayMs     int64   `json:"delayMs"`
	Problem     Problem `json:"problem"`
}

// ToolCall is a call as the model wrote it; Arguments may be anything.
type ToolCall struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	// Fault says why a call that was written as text could not be read. Such a call is not run.
	Fault string `json:"fault,omitempty"`
}

// Finish says why a reply ended.
type Finish string

// The reasons for a reply to end.
const (
	FinishStop      Finish = "stop"
	FinishLength    Finish = "length"
	FinishFiltered  Finish = "filtered"
	FinishCancelled Finish = "cancelled"
)

// Usage is what the provider reported. InputTokens includes cache reads and writes; Cost is in US dollars.
type Usage struct {
	InputTokens      int     `json:"inputTokens"`
	CachedTokens     int     `json:"cachedTokens"`
	CacheWriteTokens int     `json:"cacheWriteTokens"`
	OutputTokens     int     `json:"outputTokens"`
	ReasoningTokens  int     `json:"reasoningTokens"`
	Cost             float64 `json:"cost"`
}

// Add returns the sum of both usages.
func (u Usage) Add(other Usage) Usage {
	u.InputTokens += other.InputTokens
	u.CachedTokens += other.CachedTokens
	u.CacheWriteTokens += other.CacheWriteTokens
	u.OutputTokens += other.OutputTokens
	u.ReasoningTokens += other.ReasoningTokens
	u.Cost += other.Cost
	return u
}

// AssistantMessage is the model's reply. Replay is what its provider wants
// back with it, such as signed reasoning; only that provider reads it.
type AssistantMessage struct {
	Step      int             `json:"step"`
	Text      string          `json:"text"`
	Reasoning string          `json:"reasoning,omitempty"`
	Calls     []ToolCall      `json:"calls,omitempty"`
	Replay    json.RawMessage `json:"replay,omitempty"`
	Finish    Finish          `json:"finish"`
	Usage     Usage           `json:"usage"`
}

// Nudged is a hint from the harness, shown to the model in the next request's tail.
type Nudged struct {
	Text string `json:"text"`
}

// NoticeKind says what a notice is about.
type NoticeKind string

// The kinds of notice.
const (
	NoticeFallback   NoticeKind = "fallback"
	NoticeXML        NoticeKind = "xml"
	NoticeParameter  NoticeKind = "parameter"
	NoticeImages     NoticeKind = "images"
	NoticeTruncated  NoticeKind = "truncated"
	NoticeUnpriced   NoticeKind = "unpriced"
	NoticeCheapModel NoticeKind = "cheap_model"
	NoticeMention    NoticeKind = "mention"
	NoticeImported   NoticeKind = "imported"
	NoticeLanguage   NoticeKind = "language"
)

// ModelNoticed tells the user how Transom has adapted to a model, or warns of something. The model does not see it.
type ModelNoticed struct {
	Kind NoticeKind `json:"kind"`
	Text string     `json:"text"`
}

func (ModelNoticed) Type() Type     { return "model_noticed" }
func (EpochStarted) Type() Type     { return "epoch_started" }
func (TailObserved) Type() Type     { return "tail_observed" }
func (RequestSent) Type() Type      { return "request_sent" }
func (RequestFailed) Type() Type    { return "request_failed" }
func (AssistantMessage) Type() Type { return "assistant_message" }
func (Nudged) Type() Type           { return "nudged" }
