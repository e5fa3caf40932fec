package event

var modePayloads = []Payload{
	ModeChanged{}, TaskWritten{}, ExecutionStarted{}, StepBegun{}, StepSubmitted{}, StepReviewed{}, StepCommitted{},
	CommitAllowed{}, PauseRequested{}, ExecutionPaused{}, ExecutionDone{}, TaskMerged{},
}

// WorkMode says what a session is for just now.
type WorkMode string

// The modes.
const (
	ModeWork    WorkMode = "work"
	ModePlan    WorkMode = "plan"
	ModeExecute WorkMode = "execute"
)

// ModeChanged sets the mode and the active task. Notice says why, unless the user chose it.
type ModeChanged struct {
	Mode   WorkMode `json:"mode"`
	Task   string   `json:"task,omitempty"`
	Notice string   `json:"notice,omitempty"`
}

// TaskWritten says that the model wrote a task's file, which makes that task the active one.
type TaskWritten struct {
	Task  string `json:"task"`
	Title string `json:"title"`
	// File is task.json, plan.json or sdd.json.
	File string `json:"file"`
	// Steps is how many the plan has, and Withdrawn is set if it had been approved.
	Steps     int  `json:"steps"`
	Withdrawn bool `json:"withdrawn,omitempty"`
}

// ExecutionStarted opens each run that carries out a plan, also one that resumes.
type ExecutionStarted struct {
	Task      string `json:"task"`
	Title     string `json:"title"`
	Branch    string `json:"branch"`
	Steps     int    `json:"steps"`
	Committed int    `json:"committed"`
	// Unseen counts the user's uncommitted files, which workers do not see.
	Unseen int `json:"unseen,omitempty"`
	// Notes are what else the user should know, such as that a repository was made.
	Notes []string `json:"notes,omitempty"`
}

// PlanStep names a step of a plan. Number counts from 1, in the order of the work.
type PlanStep struct {
	Task   string `json:"task"`
	Step   string `json:"step"`
	Title  string `json:"title"`
	Number int    `json:"number"`
	Steps  int    `json:"steps"`
}

// StepBegun says that a step is taken up, or taken up again.
type StepBegun struct {
	PlanStep
	Resumed bool `json:"resumed,omitempty"`
}

// StepSubmitted is in a worker's log when it has handed in its work.
type StepSubmitted struct {
	Files   []string `json:"files"`
	Message string   `json:"message"`
}

// StepJudge says who passed a verdict on a step.
type StepJudge string

// The judges of a step.
const (
	JudgeReviewer StepJudge = "reviewer"
	JudgeChecks   StepJudge = "checks" // the project's check commands
	JudgeGit      StepJudge = "git"    // a hook refused the commit, or the work can't be reviewed as it is
)

// StepReviewed is a verdict on a step. Round counts the times that it was handed in, from 1.
type StepReviewed struct {
	PlanStep
	Round    int       `json:"round"`
	By       StepJudge `json:"by"`
	Approved bool      `json:"approved"`
	Summary  string    `json:"summary,omitempty"`
	Findings []string  `json:"findings,omitempty"`
}

// StepCommitted says that a step is on the task's branch. Left are the changed files that were not listed, and so not committed.
type StepCommitted struct {
	PlanStep
	Commit  string   `json:"commit"`
	Message string   `json:"message"`
	Files   []string `json:"files"`
	Left    []string `json:"left,omitempty"`
	Note    string   `json:"note,omitempty"`
}

// CommitAllowed is the user's word, for the open run, that files which are in no commit yet may become the first.
type CommitAllowed struct{}

// PauseRequested asks the run to end once the step in hand is committed.
type PauseRequested struct{}

// ExecutionPaused closes a run that leaves steps to do. Notice is for the session's model.
type ExecutionPaused struct {
	Task      string `json:"task"`
	Steps     int    `json:"steps"`
	Committed int    `json:"committed"`
	// Reason is empty if the user paused or stopped it.
	Reason string `json:"reason,omitempty"`
	Notice string `json:"notice"`
}

// ExecutionDone says that every step is committed. Text is for the user and for the session's model.
type ExecutionDone struct {
	Task   string `json:"task"`
	Title  string `json:"title"`
	Branch string `json:"branch"`
	Steps  int    `json:"steps"`
	// Merged is set if the work is in the user's folder already, as when that was empty.
	Merged bool `json:"merged,omitempty"`
	// Verified, Failing and Unchecked count the invariants.
	Verified  int `json:"verified"`
	Failing   int `json:"failing"`
	Unchecked int `json:"unchecked"`
	// Leftovers is the folder that keeps the changed files which no step listed, if there are any.
	Leftovers string `json:"leftovers,omitempty"`
	Text      string `json:"text"`
}

// TaskMerged says that a task's branch was merged into the user's.
type TaskMerged struct {
	Task   string `json:"task"`
	Branch string `json:"branch"`
	Into   string `json:"into"`
	Text   string `json:"text"`
}

func (ModeChanged) Type() Type      { return "mode_changed" }
func (TaskWritten) Type() Type      { return "task_written" }
func (ExecutionStarted) Type() Type { return "execution_started" }
func (StepBegun) Type() Type        { return "step_begun" }
func (StepSubmitted) Type() Type    { return "step_submitted" }
func (StepReviewed) Type() Type     { return "step_reviewed" }
func (StepCommitted) Type() Type    { return "step_committed" }
func (CommitAllowed) Type() Type    { return "commit_allowed" }
func (PauseRequested) Type() Type   { return "pause_requested" }
func (ExecutionPaused) Type() Type  { return "execution_paused" }
func (ExecutionDone) Type() Type    { return "execution_done" }
func (TaskMerged) Type() Type       { return "task_merged" }

// AgentNotice implements Noticer.
func (p ExecutionPaused) AgentNotice() string { return p.Notice }

// AgentNotice implements Noticer.
func (d ExecutionDone) AgentNotice() string { return d.Text }

// AgentNotice implements Noticer.
func (m TaskMerged) AgentNotice() string { return m.Text }

// Conclusion implements Concluder.
func (d ExecutionDone) Conclusion() string { return d.Text }
