package openai

import (
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/llm"
)

// replyBuilder gathers the chunks of one reply. Servers disagree on the type
// of nearly every field, so chunks are read leniently and not into structs.
type replyBuilder struct {
	onDelta   func(event.DeltaKind, string)
	text      strings.Builder
	reasoning reasoning
	calls     callList
	usage     event.Usage
	finish    string
	// size counts the bytes kept. A chunk that leaves it as it was is a keep-alive.
	size int
}

func (b *replyBuilder) add(chunk gjson.Result) {
	updateUsage(&b.usage, chunk)
	choice := chunk.Get("choices.0")
	delta := choice.Get("delta")
	if !delta.IsObject() {
		delta = choice.Get("message") // the server ignored "stream"
	}
	thought, size := b.reasoning.add(delta)
	b.size += size
	b.emit(event.DeltaReasoning, thought)
	b.addContent(delta.Get("content"))
	b.addText(delta.Get("refusal").Str)
	for _, call := range delta.Get("tool_calls").Array() {
		piece := readCallPiece(call)
		named, size := b.calls.add(piece)
		b.size += size
		if named {
			b.emit(event.DeltaCall, piece.name)
		}
	}
	if finish := choice.Get("finish_reason").Str; finish != "" {
		b.finish = strings.ToLower(finish)
	}
}

// addContent reads a string, or Mistral's list of text and thinking parts.
func (b *replyBuilder) addContent(content gjson.Result) {
	if !content.IsArray() {
		b.addText(content.Str)
		return
	}
	for _, part := range content.Array() {
		for _, thought := range part.Get("thinking.#.text").Array() {
			b.reasoning.text.WriteString(thought.Str)
			b.size += len(thought.Str)
			b.emit(event.DeltaReasoning, thought.Str)
		}
		b.addText(part.Get("text").Str)
	}
}

func (b *replyBuilder) addText(text string) {
	b.text.WriteString(text)
	b.size += len(text)
	b.emit(event.DeltaText, text)
}

func (b *replyBuilder) emit(kind event.DeltaKind, text string) {
	if text != "" && b.onDelta != nil {
		b.onDelta(kind, validText(text))
	}
}

// aborted reports a finish reason that stands for a failure of the provider.
func (b *replyBuilder) aborted() bool {
	return containsAny(b.finish, "error", "abort", "insufficient_system_resource", "malformed_function_call")
}

func (b *replyBuilder) partial() llm.Reply {
	return llm.Reply{Text: validText(b.text.String()), Reasoning: validText(b.reasoning.text.String()), Usage: b.usage}
}

func (b *replyBuilder) complete() llm.Reply {
	reply := b.partial()
	calls, extras := b.calls.finished()
	reply.Calls, reply.Replay = calls, b.reasoning.replay(extras)
	switch {
	case containsAny(b.finish, "length", "max_tokens", "context_window"):
		reply.Finish = event.FinishLength
	case containsAny(b.finish, "content_filter", "safety", "refusal", "recitation", "prohibited"):
		reply.Finish = event.FinishFiltered
	default:
		reply.Finish = event.FinishStop
	}
	return reply
}
