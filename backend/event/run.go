package event

// SessionStarted is the first event of a session or of a fork.
type SessionStarted struct {
	Dir        string `json:"dir"`
	ForkedFrom string `json:"forkedFrom,omitempty"`
	// Project is set if Dir is a worktree, and is the folder that the user opened.
	Project string `json:"project,omitempty"`
}

// RunStarted opens a run: the steps from a user's message to the agent's last reply.
type RunStarted struct {
	// CompactOnly marks a run that does nothing but carry out /compact.
	CompactOnly bool `json:"compactOnly,omitempty"`
	// Job is set for a run that Transom conducts itself, through sub-agents.
	Job Job `json:"job,omitempty"`
}

// Job is what a run does in place of asking the session's own model.
type Job string

// The jobs.
const (
	JobExecute Job = "execute" // carries out the active task's plan
	JobVerify  Job = "verify"  // runs the commands of a task's invariants
	JobContest Job = "contest" // gives one request to several models or prompts
	JobSurvey  Job = "survey"  // maps the codebase
)

// Status says how a run ended.
type Status string

// The ways a run can end.
const (
	StatusDone       Status = "done"
	StatusNeedsInput Status = "needs_input"
	StatusLimit      Status = "limit"
	StatusCancelled  Status = "cancelled"
	StatusError      Status = "error"
)

// RunEnded closes a run. Text is the agent's last words, and Usage the run's total.
type RunEnded struct {
	Status  Status   `json:"status"`
	Text    string   `json:"text"`
	Problem *Problem `json:"problem,omitempty"`
	Usage   Usage    `json:"usage"`
}

// UserMessage enters the history. QueuedID names the MessageQueued event that it delivers.
type UserMessage struct {
	Text     string    `json:"text"`
	QueuedID int64     `json:"queuedId,omitempty"`
	Images   []Image   `json:"images,omitempty"`
	Mentions []Mention `json:"mentions,omitempty"`
	// Expansion is set if Text calls a skill, a Markdown command or an MCP prompt.
	Expansion *Expansion `json:"expansion,omitempty"`
}

// Told is the message's text as the model gets it.
func (m UserMessage) Told() string {
	if m.Expansion != nil {
		return m.Expansion.Text
	}
	return m.Text
}

// Delivery says when a message typed during a run reaches the model.
type Delivery string

// The times of delivery.
const (
	DeliverNextStep Delivery = "steer"
	DeliverAfterRun Delivery = "queue"
)

// MessageQueued keeps a message typed during a run until it is delivered or withdrawn.
type MessageQueued struct {
	Text     string    `json:"text"`
	Delivery Delivery  `json:"delivery"`
	Images   []Image   `json:"images,omitempty"`
	Mentions []Mention `json:"mentions,omitempty"`
	// Expansion is set if Text calls a skill, a Markdown command or an MCP prompt.
	Expansion *Expansion `json:"expansion,omitempty"`
}

// MessageWithdrawn takes a queued message back.
type MessageWithdrawn struct {
	QueuedID int64 `json:"queuedId"`
}

func (SessionStarted) Type() Type   { return "session_started" }
func (RunStarted) Type() Type       { return "run_started" }
func (RunEnded) Type() Type         { return "run_ended" }
func (UserMessage) Type() Type      { return "user_message" }
func (MessageQueued) Type() Type    { return "message_queued" }
func (MessageWithdrawn) Type() Type { return "message_withdrawn" }
