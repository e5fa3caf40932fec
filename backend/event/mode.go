package event

var modePayloads = []Payload{ModeChanged{}}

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

func (ModeChanged) Type() Type { return "mode_changed" }
