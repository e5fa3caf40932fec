package event

// ChecksStarted opens shell calls that Transom makes itself, to check work. The model is not shown them.
type ChecksStarted struct {
	Calls []ToolCall `json:"calls"`
}

// Check is how a check command ended: ok if it passed, failed if it did not, and otherwise it says nothing.
type Check struct {
	Command string  `json:"command"`
	Outcome Outcome `json:"outcome"`
	// Output is as a model would get it.
	Output     string `json:"output"`
	DurationMs int64  `json:"durationMs"`
}

func (ChecksStarted) Type() Type { return "checks_started" }
