package scripted

import (
	"fmt"
	"maps"
)

type responsesSpeaker struct {
	stream
	reasoned bool
	phase    string
	sequence int
	output   []object
}

func (responsesAPI) begin(s stream, reply Reply) speaker {
	out := &responsesSpeaker{stream: s, reasoned: reply.Reasoning != "", phase: "final_answer", output: []object{}}
	if len(reply.Calls) > 0 {
		out.phase = "commentary"
	}
	out.emit("response.created", object{"response": out.response("in_progress")})
	return out
}

func (s *responsesSpeaker) reason(text string) {
	whole := object{"summary": []object{}}
	if s.shows.encrypted {
		whole["encrypted_content"] = encrypt(text, s.model)
	}
	if s.shows.summary {
		whole["summary"] = []object{{"type": "summary_text", "text": text}}
	} else {
		text = ""
	}
	s.item("rs", object{"type": "reasoning", "summary": []object{}}, "response.reasoning_summary_text.delta", text, whole)
}

func (s *responsesSpeaker) say(text string) {
	s.item("msg", object{"type": "message", "role": "assistant", "phase": s.phase, "status": "in_progress", "content": []object{}},
		"response.output_text.delta", text,
		object{"status": "completed", "content": []object{{"type": "output_text", "text": text, "annotations": []object{}}}})
}

func (s *responsesSpeaker) call(_ int, call Call) {
	s.item("fc", object{"type": "function_call", "call_id": call.ID, "name": call.Name, "status": "in_progress", "arguments": ""},
		"response.function_call_arguments.delta", call.Arguments, object{"status": "completed", "arguments": call.Arguments})
}

// item announces an item, streams its text, and repeats it with the fields that it has once whole.
func (s *responsesSpeaker) item(prefix string, item object, deltaKind, text string, whole object) {
	index := len(s.output)
	item["id"] = responsesID(prefix, s.number, index, s.reasoned)
	s.emit("response.output_item.added", object{"output_index": index, "item": item})
	for piece := range pieces(text) {
		if s.sleep(s.delay) {
			s.emit(deltaKind, object{"item_id": item["id"], "output_index": index, "content_index": 0, "summary_index": 0, "delta": piece})
		}
	}
	maps.Copy(item, whole)
	s.emit("response.output_item.done", object{"output_index": index, "item": item})
	s.output = append(s.output, item)
}

func (s *responsesSpeaker) finish(reply Reply) {
	status, bill := "completed", s.bill(reply)
	reason := map[string]string{"length": "max_output_tokens", "content_filter": "content_filter"}[reply.Finish]
	if reason != "" {
		status = "incomplete"
	}
	response := s.response(status)
	if reason != "" {
		response["incomplete_details"] = object{"reason": reason}
	}
	response["usage"] = object{
		"input_tokens":          bill.InputTokens,
		"output_tokens":         bill.OutputTokens,
		"total_tokens":          bill.InputTokens + bill.OutputTokens,
		"input_tokens_details":  object{"cached_tokens": bill.CachedTokens, "cache_write_tokens": bill.CacheWriteTokens},
		"output_tokens_details": object{"reasoning_tokens": bill.ReasoningTokens},
	}
	s.emit("response."+status, object{"response": response})
}

func (s *responsesSpeaker) overloaded() {
	response := s.response("failed")
	response["error"] = object{"code": "server_error", "message": "Overloaded"}
	s.emit("response.failed", object{"response": response})
}

func (s *responsesSpeaker) keepAlive() { s.emit("keepalive", object{}) }

func (s *responsesSpeaker) response(status string) object {
	return object{
		"id": fmt.Sprint("resp_", s.number), "object": "response", "created_at": 0, "model": s.model,
		"status": status, "output": s.output, "error": nil, "incomplete_details": nil,
	}
}

func (s *responsesSpeaker) emit(kind string, data object) {
	data["sequence_number"] = s.sequence
	s.sequence++
	s.event(kind, data)
}
