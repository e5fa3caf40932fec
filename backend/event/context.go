package event

import "cmp"

// Basis says where a count of tokens comes from.
type Basis string

// The bases of a count.
const (
	BasisReported  Basis = "reported"
	BasisExtended  Basis = "reported+estimated" // the last report, plus an estimate of what came after it
	BasisEstimated Basis = "estimated"
)

// Size is a request's length in tokens. The three zones add up to Tokens.
type Size struct {
	Tokens  int   `json:"tokens"`
	Basis   Basis `json:"basis"`
	Prefix  int   `json:"prefix"`
	History int   `json:"history"`
	Tail    int   `json:"tail"`
}

// ScaledTo returns the size with another total, shared among the zones as before.
func (s Size) ScaledTo(tokens int, basis Basis) Size {
	whole := max(s.Tokens, 1)
	prefix, tail := s.Prefix*tokens/whole, s.Tail*tokens/whole
	return Size{Tokens: tokens, Basis: basis, Prefix: prefix, History: tokens - prefix - tail, Tail: tail}
}

// Prices are in US dollars for a million tokens, and 0 where they are unknown.
type Prices struct {
	Input      float64 `json:"input"`
	CacheRead  float64 `json:"cacheRead"`
	CacheWrite float64 `json:"cacheWrite"`
	Output     float64 `json:"output"`
}

// Cost is what the provider reported, or else what a usage comes to at these prices.
func (p Prices) Cost(usage Usage) (dollars float64, known bool) {
	const million = 1e6
	if usage.Cost > 0 || p.Input == 0 || usage.InputTokens == 0 {
		return usage.Cost, usage.Cost > 0
	}
	fresh := usage.InputTokens - usage.CachedTokens - usage.CacheWriteTokens
	return (float64(fresh)*p.Input + float64(usage.CachedTokens)*cmp.Or(p.CacheRead, p.Input) +
		float64(usage.CacheWriteTokens)*cmp.Or(p.CacheWrite, p.Input) + float64(usage.OutputTokens)*p.Output) / million, true
}

// WindowSource says how a model's window is known.
type WindowSource string

// The sources of a window, the most trusted first.
const (
	WindowLearned   WindowSource = "learned" // the provider refused a request that should have fitted
	WindowSetting   WindowSource = "setting"
	WindowListed    WindowSource = "provider"
	WindowCatalogue WindowSource = "catalogue"
	WindowAssumed   WindowSource = "assumed"
)

// LimitsObserved records the model's window in tokens and its prices, whenever they change.
type LimitsObserved struct {
	Model  string       `json:"model"`
	Window int          `json:"window"`
	Source WindowSource `json:"source"`
	Prices Prices       `json:"prices"`
	// Claimed is the window that a learned one replaces. If the provider named none, it is Guessed, and lasts for one run.
	Claimed int  `json:"claimed,omitempty"`
	Guessed bool `json:"guessed,omitempty"`
	// CacheShare is the price of a cached token against a fresh one.
	CacheShare float64 `json:"cacheShare"`
}

// TaskEnded is a milestone.
type TaskEnded struct {
	Summary string `json:"summary"`
}

// Cause says why history was compacted.
type Cause string

// The causes of a compaction.
const (
	CauseAgent   Cause = "agent"   // it called compress_history
	CauseUser    Cause = "user"    // /compact
	CauseCost    Cause = "cost"    // the saving outweighed the cache miss
	CauseWindow  Cause = "window"  // the request was about to outgrow the window
	CauseRefusal Cause = "refusal" // the provider said that the request was too long
)

// Saving is the next request's estimated tokens without and with a compaction.
type Saving struct {
	Cause  Cause `json:"cause"`
	Before int   `json:"before"`
	After  int   `json:"after"`
}

// HistorySnipped turns the results, and the write bodies of the replies, with these event ids into stubs.
// Harsh, the last resort, also shortens the rest of those replies, and may name errors and the user's messages.
type HistorySnipped struct {
	Saving
	IDs   []int64 `json:"ids"`
	Harsh bool    `json:"harsh,omitempty"`
}

// Snapshot is a file as file_read returned it when an archive was made.
type Snapshot struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// HistoryArchived replaces the history up to the message or reply Through, with that
// reply's results, by a summary. The model sees at most SummaryBudget tokens of that, and WordsBudget of the user's words.
type HistoryArchived struct {
	Saving
	Through int64 `json:"through"`
	// Detailed is for the model, and Brief for the user.
	Detailed      string     `json:"detailed"`
	Brief         string     `json:"brief"`
	Files         []Snapshot `json:"files,omitempty"`
	SummaryBudget int        `json:"summaryBudget"`
	WordsBudget   int        `json:"wordsBudget"`
}

// CompactionRequested asks for an archive at the next step.
type CompactionRequested struct {
	Focus string `json:"focus,omitempty"`
}

// SummaryReceived ends a step that asked for a summary. With a Problem, history is unchanged.
type SummaryReceived struct {
	Step    int      `json:"step"`
	Usage   Usage    `json:"usage"`
	Problem *Problem `json:"problem,omitempty"`
}

// Edit is something that the user can do to the context.
type Edit string

// The edits of the context, with what each one's Target is.
const (
	EditPin     Edit = "pin"     // a user_message, assistant_message or tool_result, which no compaction then touches
	EditDrop    Edit = "drop"    // one of the same, which becomes a stub
	EditRelease Edit = "release" // one of the same, which is no longer pinned or dropped
	EditUndo    Edit = "undo"    // a history_snipped or history_archived
	EditSummary Edit = "summary" // a history_archived, whose detailed summary becomes Text
	EditModule  Edit = "module"  // none: the prefix's module Name becomes Text in this session, or its usual text if that is empty
)

// ContextEdited is the user's change to what the model sees, from the next request on.
type ContextEdited struct {
	Edit   Edit   `json:"edit"`
	Target int64  `json:"target,omitempty"`
	Name   string `json:"name,omitempty"`
	Text   string `json:"text,omitempty"`
}

// CommandRan is a / command, or a rewrite in the editor, with its answer in plain text. The agent sees neither.
type CommandRan struct {
	Command string `json:"command"`
	Output  string `json:"output"`
	// Aside is set if the answer is a model's.
	Aside *Aside `json:"aside,omitempty"`
}

func (LimitsObserved) Type() Type      { return "limits_observed" }
func (TaskEnded) Type() Type           { return "task_ended" }
func (HistorySnipped) Type() Type      { return "history_snipped" }
func (HistoryArchived) Type() Type     { return "history_archived" }
func (CompactionRequested) Type() Type { return "compaction_requested" }
func (SummaryReceived) Type() Type     { return "summary_received" }
func (ContextEdited) Type() Type       { return "context_edited" }
func (CommandRan) Type() Type          { return "command_ran" }
