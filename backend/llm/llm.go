// Package llm is the one interface through which the agent speaks to a model.
package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"transom/backend/event"
)

// Role says who a message is from.
type Role string

// The roles of a message.
const (
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// Message is one turn of the history.
type Message struct {
	Role Role
	Text string
	// Transient follows Text in this request only, so a cache marker belongs before it.
	Transient string
	// Images belong to a user or a tool message, and come before its text.
	Images []event.Image
	// Calls and Replay belong to an assistant message; the arguments of each call are a JSON object.
	Calls  []event.ToolCall
	Replay json.RawMessage
	// CallID is the call that a tool message answers.
	CallID string
}

// Chat Completions takes only text from a tool, so the images of results follow them in a user's message.
const (
	// ImagesBridge is put in the assistant's mouth, since some servers refuse a user's message after a tool's.
	ImagesBridge = "(Waiting for the images of these results.)"
	ImagesText   = "These are the images that the results above name, in their order. They come from the tools, not from the user. Go on."
)

// Equal reports whether both are the same in every field.
func (m Message) Equal(other Message) bool {
	return m.Role == other.Role && m.Text == other.Text && m.Transient == other.Transient && m.CallID == other.CallID &&
		slices.Equal(m.Calls, other.Calls) && slices.Equal(m.Images, other.Images) && bytes.Equal(m.Replay, other.Replay)
}

// Request is all that the model sees.
type Request struct {
	System   string
	Tools    []event.ToolSpec
	Messages []Message
}

// Body is a request's bytes on the wire, cut where the next request is likely
// to begin the same way. Nobody changes a segment once it is made.
type Body [][]byte

// Reply is a complete answer. Call ids are as the provider sent them, even if empty or repeated.
type Reply struct {
	Text      string
	Reasoning string
	Calls     []event.ToolCall
	Replay    json.RawMessage
	Finish    event.Finish
	Usage     event.Usage
}

// Provider serves one session with one model. It is not safe for concurrent use.
type Provider interface {
	// TailForm is the form that breaks neither this model's cache nor its reasoning.
	TailForm() event.TailForm
	// Encode makes the exact bytes that Stream will send.
	Encode(Request) (Body, error)
	// Stream makes one attempt, and fails with an *Error or with ctx's error.
	// A failed attempt's Reply holds the text and reasoning so far, but no calls.
	Stream(ctx context.Context, body Body, onDelta func(event.DeltaKind, string)) (Reply, error)
}

// API is a wire format.
type API string

// The APIs.
const (
	APIChat      API = "chat"
	APIResponses API = "responses"
	APIAnthropic API = "anthropic"
)

// Config says how to reach a model.
type Config struct {
	BaseURL string
	APIKey  string
	Model   string
	API     API
	// Headers go with every request. Proxy is an address, "none", or empty for the environment's.
	Headers http.Header
	Proxy   string
	// Effort is none, minimal, low, medium, high or xhigh, or empty for the model's default.
	Effort string
	// LongCache asks a provider that offers it to keep the prompt for an hour or more.
	LongCache bool
	// Omit names the optional parameters that are not sent: "temperature", "effort", or as Error.Parameter named them.
	Omit []string
	// MaxOutput is the longest reply that the model can give, or 0 if that is not known.
	MaxOutput int
	// XML has tools described and called in text. Transcript also sends the history as one message.
	XML, Transcript bool
	// LoadImage returns the bytes of an image's blob.
	LoadImage func(blob string) ([]byte, error)
	// Temperature is not sent when nil, nor MaxTokens when 0.
	Temperature *float64
	MaxTokens   int
	// StallTimeout bounds the wait for progress; keep-alives are not progress.
	StallTimeout time.Duration
	// Session keeps a session's requests on one cache.
	Session string
	// Transport, if set, takes the place of the network and of Proxy.
	Transport http.RoundTripper
}

// Error is a failed attempt.
type Error struct {
	event.Problem
	Retryable bool
	// RetryAfter is the wait that the provider asked for, or 0.
	RetryAfter time.Duration
	// Window is the limit in tokens that an overflow named, or 0.
	Window int
	// Parameter names an optional parameter that was sent and refused, for Config.Omit.
	Parameter string
}

func (e *Error) Unwrap() error { return &e.Problem }
