package event

// Authority is what decided on a call.
type Authority string

// The authorities.
const (
	ByNature Authority = "harmless" // it only reads, or touches only the session
	ByMode   Authority = "mode"
	ByRule   Authority = "rule"
	ByUser   Authority = "user"
	ByHook   Authority = "hook" // Ruling.Rule is its command
)

// Ruling says who allowed or refused a call, and why in one sentence. Rule and Layer are set for a rule.
type Ruling struct {
	By     Authority `json:"by"`
	Reason string    `json:"reason"`
	Rule   string    `json:"rule,omitempty"`
	Layer  string    `json:"layer,omitempty"`
}

// PermissionRequested holds a call until the user decides. Suggested are the
// narrow allow rules that together would let it through from now on.
type PermissionRequested struct {
	CallID    string   `json:"callId"`
	Intent    Intent   `json:"intent"`
	Reason    string   `json:"reason"`
	Suggested []string `json:"suggested,omitempty"`
}

// Amendment says how the user changed an edit before allowing it.
type Amendment string

// The amendments.
const (
	AmendedHunks Amendment = "hunks" // only some were accepted
	AmendedText  Amendment = "text"
)

// PermissionDecided is the user's answer. Note is for the model. Rules are the allow rules that the answer added to Layer.
type PermissionDecided struct {
	CallID  string    `json:"callId"`
	Allowed bool      `json:"allowed"`
	Note    string    `json:"note,omitempty"`
	Amended Amendment `json:"amended,omitempty"`
	Rules   []string  `json:"rules,omitempty"`
	Layer   string    `json:"layer,omitempty"`
}

// SecretRedacted notes that the user had a text removed from the session. Count is how often it occurred.
type SecretRedacted struct {
	Count int `json:"count"`
}

func (PermissionRequested) Type() Type { return "permission_requested" }
func (PermissionDecided) Type() Type   { return "permission_decided" }
func (SecretRedacted) Type() Type      { return "secret_redacted" }
