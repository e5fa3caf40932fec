package scripted

import (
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
	shows        reasoningShown
}

type stream struct {
	turn
	ctx   context.Context
	w     http.ResponseWriter
	delay time.Duration
}

func (t turn) play(ctx context.Context, w http.ResponseWriter, route api, reply Reply, held *holds) {
	s := stream{t, ctx, w, time.Duration(reply.ChunkDelayMs) * time.Millisecond}
	w.Header().Set("Content-Type", "text/event-stream")
	for name, value := range reply.Header {
		w.Header().Set(name, value)
	}
	out := route.begin(s, reply)
	if reply.Reasoning != "" {
		out.reason(reply.Reasoning)
	}
	if reply.Text != "" {
		out.say(reply.Text)
	}
	if reply.Hold {
		held.wait(ctx)
	}
	for i, call := range reply.Calls {
		if call.ID == "" && !call.NoID {
			call.ID = "call_" + rand.Text()[:12]
		}
		out.call(i, call)
	}
	switch reply.Fault {
	case FaultNoFinish:
	case FaultReset:
		panic(http.ErrAbortHandler)
	case FaultErrorChunk:
		out.overloaded()
	case FaultStall:
		for s.sleep(keepAliveInterval) {
			out.keepAlive()
		}
	default:
		out.finish(reply)
	}
}

// event writes a named event whose data repeats the name as its type.
func (s stream) event(kind string, data object) {
	data["type"] = kind
	s.write("event: " + kind + "\ndata: " + mustMarshal(data))
}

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
