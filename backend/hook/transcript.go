package hook

import (
	"io"
	"strconv"

	"transom/backend/event"
)

// TranscriptTypes are the events that a transcript has.
var TranscriptTypes = []event.Type{event.UserMessage{}.Type(), event.AssistantMessage{}.Type(), event.ToolResult{}.Type()}

// WriteTranscript writes events as lines of Claude Code's transcript, which scripts read for the last request or reply.
func WriteTranscript(out io.Writer, events []event.Event) error {
	type object = map[string]any
	for _, e := range events {
		message := object{"role": "user"}
		switch data := e.Data.(type) {
		case event.UserMessage:
			message["content"] = data.Text
		case event.ToolResult:
			message["content"] = []object{{"type": "tool_result", "tool_use_id": data.CallID, "content": data.Content, "is_error": data.Outcome != event.OutcomeOK}}
		case event.AssistantMessage:
			content := []object{}
			if data.Text != "" {
				content = append(content, object{"type": "text", "text": data.Text})
			}
			for _, written := range data.Calls {
				call := Call{ToolCall: written}
				content = append(content, object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": call.arguments()})
			}
			message = object{"role": "assistant", "content": content}
		}
		line, err := encode(object{"type": message["role"], "uuid": strconv.FormatInt(e.ID, 10), "sessionId": e.Session, "timestamp": e.Time, "message": message})
		if err == nil {
			_, err = io.WriteString(out, line+"\n")
		}
		if err != nil {
			return err
		}
	}
	return nil
}
