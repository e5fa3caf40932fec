package responses

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/llm"
	"transom/backend/llm/openai"
	"transom/backend/llm/wire"
)

// replyBuilder gathers the events of one reply. Content comes up to three times: in deltas,
// in the finished item and in the final response. Some servers send only one of them.
type replyBuilder struct {
	*wire.Draft
	client *wire.Client
	items  []*item
	// speaking and thinking are the message and the part of the reasoning that grew last.
	speaking *item
	thinking thought
	cutBy    string
}

type thought struct {
	item *item
	part int64
}

func (b *replyBuilder) ReadEvent(e gjson.Result) error {
	switch delta := e.Get("delta").Str; strings.TrimPrefix(e.Get("type").Str, "response.") {
	case "output_item.added":
		b.update(b.begin(e.Get("item.type").Str, e), e.Get("item"))
	case "output_text.delta", "refusal.delta":
		b.say(b.find(typeMessage, e), delta)
	case "reasoning_summary_text.delta", "reasoning_text.delta", "reasoning.delta":
		b.think(thought{b.find(typeReasoning, e), e.Get("summary_index").Int()}, delta)
	case "function_call_arguments.delta":
		b.find(typeCall, e).arguments.WriteString(delta)
		b.Grow(len(delta))
	case "function_call_arguments.done":
		b.setArguments(b.find(typeCall, e), e.Get("arguments").String())
	case "output_item.done":
		b.finishItem(b.find(e.Get("item.type").Str, e), e.Get("item"))
	case "completed", "incomplete", "done":
		return b.finish(e.Get("response"))
	case "failed", "cancelled":
		return b.client.GaveUp(e.Get("type").Str)
	}
	return nil
}

func (b *replyBuilder) ReadWhole(response gjson.Result) error {
	if !response.Get("output").IsArray() {
		return b.client.NotAnAPI("JSON that is not a response")
	}
	return b.finish(response)
}

func (b *replyBuilder) finish(response gjson.Result) error {
	openai.ReadUsage(&b.Usage, response.Get("usage"))
	switch status := response.Get("status").Str; status {
	case "failed", "cancelled", "queued", "in_progress":
		return b.client.GaveUp("its status is " + status)
	case "incomplete":
		b.cutBy = status
	}
	b.cutBy = cmp.Or(response.Get("incomplete_details.reason").Str, b.cutBy)
	// Gateways change ids and indexes on the way, so items are matched by their order within a type.
	streamed := map[string][]*item{}
	for _, it := range b.items {
		streamed[it.Type] = append(streamed[it.Type], it)
	}
	for _, whole := range response.Get("output").Array() {
		kind := whole.Get("type").Str
		if len(streamed[kind]) == 0 {
			streamed[kind] = append(streamed[kind], b.begin(kind, gjson.Result{}))
		}
		if it := streamed[kind][0]; !it.done || kind == typeReasoning && !it.canGoBack() {
			b.finishItem(it, whole)
		}
		streamed[kind] = streamed[kind][1:]
	}
	b.Finished, b.Ended = true, true
	return nil
}

func (b *replyBuilder) say(it *item, text string) {
	if text == "" {
		return
	}
	if b.speaking != nil && b.speaking != it {
		b.AddText(paragraphBreak)
	}
	b.speaking, it.shown = it, true
	it.Bytes += len(text)
	b.AddText(text)
}

func (b *replyBuilder) think(at thought, text string) {
	if text == "" {
		return
	}
	if b.thinking.item != nil && b.thinking != at {
		b.AddReasoning(paragraphBreak)
	}
	b.thinking, at.item.shown = at, true
	b.AddReasoning(text)
}

func (b *replyBuilder) Complete() llm.Reply {
	reply, kept := b.Partial(), replay{Model: b.client.Config.Model}
	for _, it := range b.items {
		kept.Items = append(kept.Items, it.keptItem)
		if it.Type == typeCall {
			reply.Calls = append(reply.Calls, event.ToolCall{
				ID: wire.ValidText(it.callID), Name: wire.ValidText(it.name), Arguments: wire.ValidText(it.arguments.String()),
			})
		}
	}
	reply.Replay = kept.stored()
	switch b.cutBy {
	case "":
		reply.Finish = event.FinishStop
		// llama.cpp calls a reply complete even if it cut it.
		if limit := b.client.Config.MaxTokens; limit > 0 && reply.Usage.OutputTokens == limit {
			reply.Finish = event.FinishLength
		}
	case "content_filter":
		reply.Finish = event.FinishFiltered
	default:
		reply.Finish = event.FinishLength
	}
	return reply
}
