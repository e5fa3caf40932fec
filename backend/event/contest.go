package event

var contestPayloads = []Payload{
	ContestStarted{}, EntryStarted{}, EntryEnded{}, ContestEnded{}, ContestDecided{}, ReviewSubmitted{}, EvaluationStarted{}, Evaluated{},
}

// Contender is one entry of a best of N. Each field may be empty: for the session's model, the worker, and no more words.
type Contender struct {
	Model  string `json:"model,omitempty"`
	Agent  string `json:"agent,omitempty"`
	Prompt string `json:"prompt,omitempty"`
}

// ContestEntry is a contender with the session in which it works.
type ContestEntry struct {
	Contender
	Child string `json:"child"`
	Title string `json:"title"`
}

// ContestStarted gives one request to several entries, which are numbered from 1.
type ContestStarted struct {
	Contest string         `json:"contest"`
	Request string         `json:"request"`
	Entries []ContestEntry `json:"entries"`
	Checks  []string       `json:"checks,omitempty"`
}

// EntryStarted begins an entry's work, or takes it up again.
type EntryStarted struct {
	Contest string `json:"contest"`
	Number  int    `json:"number"`
}

// EntryEnded is what an entry has to show. Its diffs outlive its worktree.
type EntryEnded struct {
	Contest string     `json:"contest"`
	Number  int        `json:"number"`
	Result  ChildEnded `json:"result"`
	Diffs   []Diff     `json:"diffs,omitempty"`
	Files   int        `json:"files"`
	Added   int        `json:"added"`
	Removed int        `json:"removed"`
	// Shortened is set if Diffs lacks files or hunks, for their size. The counts have them all.
	Shortened bool `json:"shortened,omitempty"`
}

// ContestEnded says that no entry works any more. Text compares them in a table.
type ContestEnded struct {
	Contest string `json:"contest"`
	Text    string `json:"text"`
	Notice  string `json:"notice"`
}

// ContestDecided closes a best of N. Kept is the entry whose changes came into the project, or 0 if all were discarded.
type ContestDecided struct {
	Contest string `json:"contest"`
	Kept    int    `json:"kept"`
	// Conflicts are the files that the project and the entry had both changed.
	Conflicts []string `json:"conflicts,omitempty"`
	Notice    string   `json:"notice"`
}

// ReviewSubmitted is the verdict of a sub-agent that judges work, in its own log.
type ReviewSubmitted struct {
	Approved bool     `json:"approved"`
	Summary  string   `json:"summary"`
	Findings []string `json:"findings,omitempty"`
}

// EvaluationStarted opens a round of the evaluator: the checks, and then the verdict.
type EvaluationStarted struct {
	Round     int `json:"round"`
	MaxRounds int `json:"maxRounds"`
}

// Judgement says how a round of the evaluator ended.
type Judgement string

// The judgements.
const (
	JudgedApproved Judgement = "approved"
	JudgedRejected Judgement = "rejected"
	JudgedNot      Judgement = "unjudged" // the evaluator gave no verdict, and no check failed
)

// Evaluated closes a round, unless the run was stopped in it.
type Evaluated struct {
	Round     int       `json:"round"`
	MaxRounds int       `json:"maxRounds"`
	Judgement Judgement `json:"judgement"`
	Checks    []Check   `json:"checks,omitempty"`
	Summary   string    `json:"summary,omitempty"`
	Findings  []string  `json:"findings,omitempty"`
	// Failure says why the evaluator gave no verdict.
	Failure string `json:"failure,omitempty"`
	Notice  string `json:"notice,omitempty"`
}

func (ContestStarted) Type() Type    { return "contest_started" }
func (EntryStarted) Type() Type      { return "entry_started" }
func (ContestEnded) Type() Type      { return "contest_ended" }
func (EntryEnded) Type() Type        { return "entry_ended" }
func (ContestDecided) Type() Type    { return "contest_decided" }
func (ReviewSubmitted) Type() Type   { return "review_submitted" }
func (EvaluationStarted) Type() Type { return "evaluation_started" }
func (Evaluated) Type() Type         { return "evaluated" }

// Conclusion implements Concluder.
func (e ContestEnded) Conclusion() string { return e.Text }

// AgentNotice implements Noticer.
func (e ContestEnded) AgentNotice() string { return e.Notice }

// AgentNotice implements Noticer.
func (d ContestDecided) AgentNotice() string { return d.Notice }

// AgentNotice implements Noticer.
func (e Evaluated) AgentNotice() string { return e.Notice }
