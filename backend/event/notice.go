package event

// Noticer is a payload of which the session's model is told before its next request, unless the notice is empty.
type Noticer interface{ AgentNotice() string }
