package event

// MentionKind says what a message mentions.
type MentionKind string

// The kinds of mention.
const (
	MentionFile   MentionKind = "file"
	MentionFolder MentionKind = "folder"
	// MentionResource is a resource of an MCP server.
	MentionResource MentionKind = "resource"
	// MentionExcerpt is text from the window: a selection, problems or a terminal's output.
	MentionExcerpt MentionKind = "excerpt"
)

// Mention is something that a message names with @, as it was when the message was written.
type Mention struct {
	Kind MentionKind `json:"kind"`
	// Written is the piece of the message that names it, and Label its name for the model: "cart.go:10-20".
	Written string `json:"written"`
	Label   string `json:"label"`
	// Path and Line are where a click should lead.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
	// Content is what the model gets.
	Content string `json:"content"`
	// Version is set if this counts as a read of the file, and Whole if Content has all of it.
	Version string `json:"version,omitempty"`
	Whole   bool   `json:"whole,omitempty"`
	// Cut marks less than was asked for, and Binary a file of which only the size is told.
	Cut    bool `json:"cut,omitempty"`
	Binary bool `json:"binary,omitempty"`
	// Guarded marks what the agent could not have read without asking.
	Guarded bool `json:"guarded,omitempty"`
}

// MentionsOf returns the mentions of a message, queued or not.
func MentionsOf(payload Payload) []Mention {
	switch data := payload.(type) {
	case UserMessage:
		return data.Mentions
	case MessageQueued:
		return data.Mentions
	}
	return nil
}

// Aside is a request that the user made outside any run, such as a rewrite in the editor.
type Aside struct {
	Model string `json:"model"`
	// Request is the body as it was sent.
	Request string `json:"request"`
	Usage   Usage  `json:"usage"`
	// Cost is in US dollars: as reported, or else at the model's prices, or else 0.
	Cost float64 `json:"cost"`
	// Failure says why the reply is of no use.
	Failure string `json:"failure,omitempty"`
}
