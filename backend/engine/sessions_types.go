package engine

import (
	"transom/backend/recall"
	"transom/backend/store"
)

// NewsKind says what a piece of news is about.
type NewsKind string

// The kinds of news.
const (
	NewsChanged NewsKind = "changed" // a title, a pin, a fork or the trash changed, so list again
	NewsShow    NewsKind = "show"    // /new, /fork or /resume leads to Session, which for /new is not listed yet
	NewsPick    NewsKind = "pick"    // /resume leaves the choice to the user, among the sessions that match Query
)

// SessionNews is what happens to sessions outside their logs. From is the session in which a command was typed, and only
// a client that shows that one should follow it.
type SessionNews struct {
	Kind    NewsKind `json:"kind"`
	From    string   `json:"from,omitempty"`
	Session string   `json:"session,omitempty"`
	Query   string   `json:"query,omitempty"`
}

// SessionHit is a session that a search found. EventID is the event to jump to, and 0 if only the title matches.
type SessionHit struct {
	store.SessionInfo
	EventID int64 `json:"eventId"`
	// Child is set if the text is a sub-agent's. EventID is then where the session started it.
	Child string `json:"child,omitempty"`
	// Snippet is one line of that event's text, and empty without one.
	Snippet []recall.SnippetPart `json:"snippet"`
}

// SessionSearch has at most 50 hits. With Indexing, older sessions are still being read, so ask again in a moment.
type SessionSearch struct {
	Hits     []SessionHit `json:"hits"`
	More     bool         `json:"more"`
	Indexing bool         `json:"indexing"`
}

// MessageEdit replaces the user_message event Message. Its images are those that Text names.
type MessageEdit struct {
	Message int64  `json:"message"`
	Text    string `json:"text"`
	// Files also undoes the session's file changes since then. Confirmed is as in a rewind.
	Files     bool     `json:"files"`
	Confirmed []string `json:"confirmed,omitempty"`
}
