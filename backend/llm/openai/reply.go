package openai

import (
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/wire"
)

// replyBuilder gathers the chunks of one reply. Servers disagree on the type
// of nearly every field, so chunks are read leniently and not into structs.
type replyBuilder struct {
	*wire.Draft
	client    *wire.Client
	reasoning reasoning
	calls     callList
	finish    string
}

func (b *replyBuilder) ReadWhole(body gjson.Result) error {
	if !body.Get("choices.0.message").IsObject() {
		return b.client.NotAnAPI("JSON that is not a completion")
	}
	return b.ReadEvent(body)
}

func (b *replyBuilder) ReadEvent(chunk gjson.Result) error {
	updateUsage(&b.Usage, chunk)
	choice := chunk.Get("choices.0")
	delta := choice.Get("delta")
	if !delta.IsObject() {
		delta = choice.Get("message") // the server ignored "stream"
	}
	thought, size := b.reasoning.add(delta)
	b.Grow(size - len(thought))
	b.AddReasoning(thought)
	b.addContent(delta.Get("content"))
	b.AddText(delta.Get("refusal").Str)
	for _, call := range delta.Get("tool_calls").Array() {
		piece := readCallPiece(call)
		named, size := b.calls.add(piece)
		b.Grow(size)
		if named {
			b.AddCall(piece.name)
		}
		b.Calls = len(b.calls) // some never get a name
	}
	if finish := choice.Get("finish_reason").Str; finish != "" {
		b.finish, b.Finished = strings.ToLower(finish), true
	}
	if b.aborted() {
		return b.client.GaveUp(b.finish)
	}
	return nil
}

// addContent reads a string, or Mistral's list of text and thinking parts.
func (b *replyBuilder) addContent(content gjson.Result) {
	if !content.IsArray() {
		b.AddText(content.Str)
		return
	}
	for _, part := range content.Array() {
		for _, thought := range part.Get("thinking.#.text").Array() {
			b.AddReasoning(thought.Str)
		}
		b.AddText(part.Get("text").Str)
	}
}

// aborted reports a finish reason that stands for a failure of the provider.
func (b *replyBuilder) aborted() bool {
	return wire.ContainsAny(b.finish, "error", "abort", "insufficient_system_resource", "malformed_function_call")
}

func (b *replyBuilder) Complete() llm.Reply {
	reply := b.Partial()
	calls, extras := b.calls.finished()
	reply.Calls, reply.Replay = calls, b.reasoning.replay(b.client.Config.Model, extras)
	switch {
	case wire.ContainsAny(b.finish, "length", "max_tokens", "context_window"):
		reply.Finish = event.FinishLength
	case wire.ContainsAny(b.finish, "content_filter", "safety", "refusal", "recitation", "prohibited"):
		reply.Finish = event.FinishFiltered
	default:
		reply.Finish = event.FinishStop
	}
	return reply
}
