package event

// DeltaKind says what a delta extends.
type DeltaKind string

// The kinds of delta.
const (
	DeltaText      DeltaKind = "text"
	DeltaReasoning DeltaKind = "reasoning"
	DeltaCall      DeltaKind = "call"     // Text is the name of a tool whose call the model has begun to write
	DeltaOutput    DeltaKind = "output"   // Text is output of the call CallID
	DeltaProgress  DeltaKind = "progress" // Text says how far the call CallID has come, in place of what was said before
)

// Delta is a live piece of a reply or of a command's output. It is never
// stored: the event that follows holds the whole.
type Delta struct {
	Session string    `json:"session"`
	Kind    DeltaKind `json:"kind"`
	CallID  string    `json:"callId,omitempty"`
	Text    string    `json:"text"`
}
