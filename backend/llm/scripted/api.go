package scripted

import (
	"net/http"

	"github.com/tidwall/gjson"
)

// api is one wire format. All of them fill the same Request, play the same
// script, and share the cache and the bill.
type api interface {
	// key is the API key that a request carries.
	key(http.Header) string
	// readField takes a top-level field of the body into the request's Tools and Messages.
	readField(r *Request, name string, value gjson.Result, reader *messageReader) error
	// check refuses what the provider would, and returns the id to which the reply's reasoning is bound.
	// reasoned holds the conversations that were answered with reasoning and calls.
	check(r *Request, window int, reasoned map[string]bool) (conversation string, err error)
	failure(status int, message string) Reply
	// begin writes what comes before a reply's content.
	begin(stream, Reply) speaker
}

// speaker writes the events of one reply.
type speaker interface {
	reason(text string)
	say(text string)
	call(index int, call Call)
	finish(Reply)
	overloaded()
	keepAlive()
}
