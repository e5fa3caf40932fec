package openai

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/llm/wire"
)

const noIndex = -1

// callPiece is one delta of a call. Any of its fields may be missing.
type callPiece struct {
	index               int
	id, name, arguments string
	extra               string
}

func readCallPiece(delta gjson.Result) callPiece {
	piece := callPiece{
		index:     noIndex,
		id:        delta.Get("id").String(),
		name:      delta.Get("function.name").String(),
		arguments: delta.Get("function.arguments").String(), // an object, as some servers send, gives its JSON
		extra:     delta.Get("extra_content").Raw,
	}
	if index := delta.Get("index"); index.Type == gjson.Number {
		piece.index = int(index.Int())
	}
	return piece
}

type pendingCall struct {
	index     int
	id, name  string
	arguments strings.Builder
	extra     object
}

// callList puts calls together from their pieces.
type callList []*pendingCall

// add reports whether the piece gave a call its name, and the number of bytes that it kept.
func (l *callList) add(piece callPiece) (named bool, size int) {
	call := l.find(piece)
	if call == nil || call.endsBefore(piece) {
		if piece.id+piece.name+piece.arguments == "" {
			return false, 0
		}
		call = &pendingCall{index: piece.index}
		*l = append(*l, call)
		size += len(piece.id)
	}
	named = call.name == "" && piece.name != ""
	if piece.name != call.name { // some servers repeat the name, and others send it in pieces
		call.name += piece.name
		size += len(piece.name)
	}
	call.id = cmp.Or(call.id, piece.id)
	call.arguments.WriteString(piece.arguments)
	if call.extra == nil && piece.extra != "" {
		_ = wire.DecodeJSON([]byte(piece.extra), &call.extra) // anything but an object is left out
		size += len(piece.extra)
	}
	return named, size + len(piece.arguments)
}

func (l callList) find(piece callPiece) *pendingCall {
	for _, call := range slices.Backward(l) {
		if piece.index != noIndex && call.index == piece.index || piece.index == noIndex && (piece.id == "" || call.id == piece.id) {
			return call
		}
	}
	return nil
}

// endsBefore tells parallel calls apart where a server gives them one index, or none.
func (c *pendingCall) endsBefore(piece callPiece) bool {
	switch {
	case c.name == "" || piece.name == "":
		return false
	case c.id != "" && piece.id != "" && c.id != piece.id:
		return true
	case piece.name != c.name:
		return piece.index == noIndex || c.arguments.Len() > 0
	}
	opens := strings.HasPrefix(strings.TrimSpace(piece.arguments), "{") || piece.index == noIndex && piece.id == ""
	return opens && json.Valid([]byte(c.arguments.String()))
}

func (l callList) finished() (calls []event.ToolCall, extras map[int]object) {
	extras = map[int]object{}
	for i, call := range l {
		calls = append(calls, event.ToolCall{ID: wire.ValidText(call.id), Name: wire.ValidText(call.name), Arguments: wire.ValidText(call.arguments.String())})
		if call.extra != nil {
			extras[i] = call.extra
		}
	}
	return calls, extras
}
