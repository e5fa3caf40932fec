package scripted

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"iter"
	"net/http"
	"time"
	"unicode/utf8"

	"transom/backend/event"
)

const (
	chunkBytes        = 12
	maxChunks         = 2000 // a longer text comes in larger pieces
	keepAliveInterval = 20 * time.Millisecond
)

// turn is what a reply needs to know of its request.
type turn struct {
	number       int
	model        string
	conversation string
	inputTokens  int
	cachedTokens int
	prices       event.Prices
}

type stream struct {
	turn
	ctx   context.Context
	w     http.ResponseWriter
	delay time.Duration
}

func (t turn) play(ctx context.Context, w http.ResponseWriter, reply Reply, held *holds) {
	s := stream{t, ctx, w, time.Duration(reply.ChunkDelayMs) * time.Millisecond}
	w.Header().Set("Content-Type", "text/event-stream")
	for name, value := range reply.Header {
		w.Header().Set(name, value)
	}
	s.keepAlive()
	s.reason(reply.Reasoning)
	for piece := range pieces(reply.Text) {
		s.delta(object{"content": piece})
	}
	if reply.Hold {
		held.wait(ctx)
	}
	for i, call := range reply.Calls {
		s.call(i, call)
	}
	s.end(reply)
}

func (s stream) reason(text string) {
	if text == "" {
		return
	}
	detail := func(field, value string) []object {
		return []object{{"type": "reasoning.text", "index": 0, "format": "anthropic-claude-v1", field: value}}
	}
	for piece := range pieces(text) {
		s.delta(object{"reasoning": piece, "reasoning_details": detail("text", piece)})
	}
	s.delta(object{"reasoning_details": detail("signature", sign(text, s.conversation))})
}

func (s stream) call(index int, call Call) {
	if call.ID == "" && !call.NoID {
		call.ID = "call_" + rand.Text()[:12]
	}
	s.delta(object{"tool_calls": []object{{"index": index, "id": call.ID, "type": "function", "function": object{"name": call.Name}}}})
	for piece := range pieces(call.Arguments) {
		s.delta(object{"tool_calls": []object{{"index": index, "function": object{"arguments": piece}}}})
	}
}

func (s stream) end(reply Reply) {
	switch reply.Fault {
	case FaultNoFinish:
	case FaultReset:
		panic(http.ErrAbortHandler)
	case FaultErrorChunk:
		s.chunk(object{"error": object{"code": 529, "type": "overloaded_error", "message": "Overloaded"}})
	case FaultStall:
		for s.sleep(keepAliveInterval) {
			s.keepAlive()
		}
	default:
		finish := "stop"
		if len(reply.Calls) > 0 {
			finish = "tool_calls"
		}
		s.chunk(object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": cmp.Or(reply.Finish, finish)}}})
		s.chunk(object{"choices": []object{}, "usage": s.usage(reply)})
		s.write("data: [DONE]")
	}
}

func (s stream) delta(delta object) {
	if s.sleep(s.delay) {
		s.chunk(object{"choices": []object{{"index": 0, "delta": delta, "finish_reason": nil}}})
	}
}

func (s stream) chunk(chunk object) {
	chunk["id"], chunk["object"], chunk["model"] = fmt.Sprint("chatcmpl-", s.number), "chat.completion.chunk", s.model
	s.write("data: " + mustMarshal(chunk))
}

func (s stream) keepAlive() { s.write(": PROCESSING") }

func (s stream) write(line string) {
	_, _ = fmt.Fprint(s.w, line, "\n\n")
	_ = http.NewResponseController(s.w).Flush()
}

// sleep reports whether the client is still there.
func (s stream) sleep(d time.Duration) bool {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-s.ctx.Done():
		}
	}
	return s.ctx.Err() == nil
}

// pieces cuts text between characters.
func pieces(text string) iter.Seq[string] {
	size := max(chunkBytes, len(text)/maxChunks)
	return func(yield func(string) bool) {
		for text != "" {
			n := min(size, len(text))
			for n < len(text) && !utf8.RuneStart(text[n]) {
				n++
			}
			if !yield(text[:n]) {
				return
			}
			text = text[n:]
		}
	}
}
