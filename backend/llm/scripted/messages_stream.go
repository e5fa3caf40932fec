package scripted

import (
	"cmp"
	"fmt"
)

type messagesSpeaker struct {
	stream
	// blocks counts the blocks that are complete.
	blocks int
}

func (messagesAPI) begin(s stream, reply Reply) speaker {
	bill := s.bill(reply)
	s.event("message_start", object{"message": object{
		"id": fmt.Sprint("msg_", s.number), "type": "message", "role": "assistant", "model": s.model, "content": []object{}, "stop_reason": nil,
		"usage": object{
			"input_tokens":                bill.InputTokens - bill.CachedTokens - bill.CacheWriteTokens,
			"cache_read_input_tokens":     bill.CachedTokens,
			"cache_creation_input_tokens": bill.CacheWriteTokens,
			"output_tokens":               min(bill.OutputTokens, 1),
		},
	}})
	out := &messagesSpeaker{stream: s}
	out.keepAlive()
	return out
}

// block streams content in pieces, as the field of deltas of a kind, and then the deltas that close it.
func (s *messagesSpeaker) block(start object, kind, field, content string, closing ...object) {
	s.event("content_block_start", object{"index": s.blocks, "content_block": start})
	for piece := range pieces(content) {
		if s.sleep(s.delay) {
			s.event("content_block_delta", object{"index": s.blocks, "delta": object{"type": kind, field: piece}})
		}
	}
	for _, delta := range closing {
		s.event("content_block_delta", object{"index": s.blocks, "delta": delta})
	}
	s.event("content_block_stop", object{"index": s.blocks})
	s.blocks++
}

func (s *messagesSpeaker) reason(text string) {
	s.block(object{"type": "thinking", "thinking": "", "signature": ""}, "thinking_delta", "thinking", text,
		object{"type": "signature_delta", "signature": sign(text, s.conversation)})
}

func (s *messagesSpeaker) say(text string) {
	s.block(object{"type": "text", "text": ""}, "text_delta", "text", text)
}

func (s *messagesSpeaker) call(_ int, call Call) {
	s.block(object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": object{}}, "input_json_delta", "partial_json", call.Arguments)
}

func (s *messagesSpeaker) finish(reply Reply) {
	usual := "end_turn"
	if len(reply.Calls) > 0 {
		usual = "tool_use"
	}
	reasons := map[string]string{"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens", "content_filter": "refusal"}
	bill := s.bill(reply)
	s.event("message_delta", object{
		"delta": object{"stop_reason": cmp.Or(reasons[reply.Finish], reply.Finish, usual)},
		"usage": object{"output_tokens": bill.OutputTokens, "output_tokens_details": object{"thinking_tokens": bill.ReasoningTokens}},
	})
	s.event("message_stop", object{})
}

func (s *messagesSpeaker) overloaded() {
	s.event("error", object{"error": object{"type": "overloaded_error", "message": "Overloaded"}})
}

func (s *messagesSpeaker) keepAlive() { s.event("ping", object{}) }
