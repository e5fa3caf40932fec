package event

// Concluder is a payload that gives a run its last words, where no model of the session has the last word.
type Concluder interface{ Conclusion() string }
