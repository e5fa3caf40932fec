package scripted

import (
	"encoding/json"
	"slices"
)

// Reply is what the server does with one request.
type Reply struct {
	// When keeps the reply for a request with this text in a message, so that agents that run at once each get their own.
	When string `json:"when,omitempty"`

	Text      string `json:"text,omitempty"`
	Reasoning string `json:"reasoning,omitempty"`
	Calls     []Call `json:"calls,omitempty"`
	// Finish is the finish_reason as Chat Completions names it; by default "stop" or "tool_calls".
	Finish       string `json:"finish,omitempty"`
	ChunkDelayMs int    `json:"chunkDelayMs,omitempty"`
	// Hold pauses after the text until Release is called or the client leaves.
	Hold bool `json:"hold,omitempty"`
	// Fault takes the place of the finish reason, after the text and the calls.
	Fault Fault `json:"fault,omitempty"`

	// Status, if set, sends Body as it is in place of a stream.
	Status int               `json:"status,omitempty"`
	Body   string            `json:"body,omitempty"`
	Header map[string]string `json:"header,omitempty"`
}

// Fault is a way for a stream to go wrong.
type Fault string

// The faults of a stream.
const (
	FaultNoFinish   Fault = "no_finish"   // ends cleanly, with no finish reason and no end marker
	FaultReset      Fault = "reset"       // the connection breaks
	FaultErrorChunk Fault = "error_chunk" // an "overloaded" error arrives under HTTP 200
	FaultStall      Fault = "stall"       // only keep-alives follow, until the client leaves
)

// Call is a tool call. An empty ID is generated, unless NoID is set.
type Call struct {
	ID        string `json:"id,omitempty"`
	NoID      bool   `json:"noId,omitempty"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Say is a reply of text alone.
func Say(text string) Reply { return Reply{Text: text} }

// Do is a reply of calls alone.
func Do(calls ...Call) Reply { return Reply{Calls: calls} }

// For keeps replies for the requests that have text in a message.
func For(text string, replies ...Reply) []Reply {
	kept := slices.Clone(replies)
	for i := range kept {
		kept[i].When = text
	}
	return kept
}

// Use is a call of the named tool. It panics if args can't be written as JSON.
func Use(name string, args map[string]any) Call {
	if args == nil {
		args = object{}
	}
	return Call{Name: name, Arguments: mustMarshal(args)}
}

type object = map[string]any

func mustMarshal(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func failure(status int, message string) Reply {
	return Reply{Status: status, Body: mustMarshal(object{"error": object{"message": message, "code": status}})}
}
