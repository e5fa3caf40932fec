package scripted

import (
	"cmp"
	"fmt"

	"transom/backend/event"
)

type chatSpeaker struct{ stream }

func (chatAPI) begin(s stream, _ Reply) speaker {
	out := chatSpeaker{s}
	out.keepAlive()
	return out
}

func (s chatSpeaker) reason(text string) {
	detail := func(field, value string) []object {
		return []object{{"type": "reasoning.text", "index": 0, "format": "anthropic-claude-v1", field: value}}
	}
	for piece := range pieces(text) {
		s.delta(object{"reasoning": piece, "reasoning_details": detail("text", piece)})
	}
	s.delta(object{"reasoning_details": detail("signature", sign(text, s.conversation))})
}

func (s chatSpeaker) say(text string) {
	for piece := range pieces(text) {
		s.delta(object{"content": piece})
	}
}

func (s chatSpeaker) call(index int, call Call) {
	s.delta(object{"tool_calls": []object{{"index": index, "id": call.ID, "type": "function", "function": object{"name": call.Name}}}})
	for piece := range pieces(call.Arguments) {
		s.delta(object{"tool_calls": []object{{"index": index, "function": object{"arguments": piece}}}})
	}
}

func (s chatSpeaker) finish(reply Reply) {
	finish := "stop"
	if len(reply.Calls) > 0 {
		finish = "tool_calls"
	}
	s.chunk(object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": cmp.Or(reply.Finish, finish)}}})
	s.chunk(object{"choices": []object{}, "usage": s.usage(reply)})
	s.write("data: [DONE]")
}

func (s chatSpeaker) usage(reply Reply) object {
	bill := s.bill(reply)
	details := object{"cached_tokens": bill.CachedTokens}
	usage := object{
		"prompt_tokens":             bill.InputTokens,
		"completion_tokens":         bill.OutputTokens,
		"total_tokens":              bill.InputTokens + bill.OutputTokens,
		"prompt_tokens_details":     details,
		"completion_tokens_details": object{"reasoning_tokens": bill.ReasoningTokens},
	}
	if s.prices.CacheWrite > 0 {
		details["cache_write_tokens"] = bill.CacheWriteTokens
	}
	if s.prices != (event.Prices{}) {
		usage["cost"] = bill.Cost
	}
	return usage
}

func (s chatSpeaker) overloaded() {
	s.chunk(object{"error": object{"code": 529, "type": "overloaded_error", "message": "Overloaded"}})
}

func (s chatSpeaker) keepAlive() { s.write(": PROCESSING") }

func (s chatSpeaker) delta(delta object) {
	if s.sleep(s.delay) {
		s.chunk(object{"choices": []object{{"index": 0, "delta": delta, "finish_reason": nil}}})
	}
}

func (s chatSpeaker) chunk(chunk object) {
	chunk["id"], chunk["object"], chunk["model"] = fmt.Sprint("chatcmpl-", s.number), "chat.completion.chunk", s.model
	s.write("data: " + mustMarshal(chunk))
}
