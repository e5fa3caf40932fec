package openai

import (
	"slices"

	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// A cache_control mark finds an earlier entry only within this many blocks before it.
const markLookBack = 20

// encoder keeps the segments of the last request, so that a step encodes only what is new.
type encoder struct {
	*wire.Client
	dialect dialect

	segments wire.Segments[placement]
}

// placement is what a segment depends on besides its message.
type placement struct{ first, marked bool }

// Encode returns the head, one segment for each message, and the closing.
func (e *encoder) Encode(request llm.Request) (llm.Body, error) {
	request.Messages = withImagesAfterResults(request.Messages)
	bridge := e.bridgeMark(request.Messages)
	return e.segments.Encode(request, wire.Layout[placement]{
		Head: func() ([]byte, error) { return e.encodeHead(request) },
		Place: func(i int) placement {
			return placement{
				first:  i == 0 && request.System == "",
				marked: e.dialect.mark != noMark && (i == len(request.Messages)-1 || i == bridge),
			}
		},
		Message: e.encodeMessage,
		Closing: "]}",
	})
}

func (e *encoder) encodeMessage(message llm.Message, at placement) ([]byte, error) {
	encoded, err := e.message(message, at.marked)
	if err != nil {
		return nil, err
	}
	if at.first {
		return wire.AppendJSON(nil, encoded)
	}
	return wire.AppendJSON([]byte(","), encoded)
}

// bridgeMark is the message that ended the previous request, or -1 if the last
// mark will find that entry by itself. OpenAI matches only at breakpoints.
func (e *encoder) bridgeMark(messages []llm.Message) int {
	const reasoningAndText = 2
	moved := 0
	for i, message := range slices.Backward(messages) {
		if message.Role != llm.RoleAssistant {
			continue
		}
		if message.Text == llm.ImagesBridge && len(message.Calls) == 0 && i+1 < len(messages) {
			moved = 2 + len(messages[i+1].Images)
			continue
		}
		if e.dialect.mark == markBreakpoint || reasoningAndText+2*len(message.Calls)+moved >= markLookBack {
			return i - 1
		}
		break
	}
	return -1
}

type object = map[string]any
