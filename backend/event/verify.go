package event

// VerifyRequested names the task whose invariants the run checks.
type VerifyRequested struct {
	Task string `json:"task"`
}

// TaskVerified counts a task's invariants once their commands have run. Text is for the user and for the session's model.
type TaskVerified struct {
	Task      string `json:"task"`
	Title     string `json:"title"`
	Verified  int    `json:"verified"`
	Failing   int    `json:"failing"`
	Unchecked int    `json:"unchecked"`
	Text      string `json:"text"`
}

func (VerifyRequested) Type() Type { return "verify_requested" }
func (TaskVerified) Type() Type    { return "task_verified" }

// AgentNotice implements Noticer.
func (v TaskVerified) AgentNotice() string { return v.Text }

// Conclusion implements Concluder.
func (v TaskVerified) Conclusion() string { return v.Text }
