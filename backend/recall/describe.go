package recall

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/textfile"
)

const (
	maxLabel = 100
	// maxNesting is how deep arguments are unfolded; what lies deeper stays JSON.
	maxNesting = 4
)

// describe says in words what an event is, and gives its whole text. What is "" if it is not for recall.
func describe(payload event.Payload) (what, text string) {
	switch data := payload.(type) {
	case event.UserMessage:
		if text = data.Text; data.Expansion != nil {
			text += "\n\n[It stands for]\n" + data.Expansion.Text
		}
		for _, mention := range data.Mentions {
			text += "\n\n[Attached, and not the user's words: " + mention.Label + "]\n" + mention.Content
		}
		return "the user's message", text
	case event.ContestStarted:
		return "the user's request to a best of N", data.Request
	case event.QuestionAnswered:
		return "the user's answer", data.Answer
	case event.PermissionDecided:
		return "the user's note on a call", data.Note
	case event.AgentTold:
		return "notice from Transom", data.Text
	case event.AssistantMessage:
		return describeReply(data)
	case event.ToolResult:
		return "result (" + oneLine(cmp.Or(data.Display.Summary, string(data.Outcome)), maxLabel) + ")", data.Content
	case event.ImageTranscribed:
		return "the text in an image", data.Text
	case event.NotebookUpdated:
		return "the notebook", data.Content
	case event.TaskEnded:
		return "the end of a task", data.Summary
	case event.HistoryArchived:
		parts := []string{data.Detailed, "[In brief]\n" + data.Brief}
		for _, file := range data.Files {
			parts = append(parts, "[Snapshot of "+file.Path+"]\n"+file.Text)
		}
		return "an archive's summary and snapshots", strings.Join(parts, "\n\n")
	case event.ContextEdited:
		if data.Edit == event.EditSummary {
			return "an archive's summary as the user edited it", data.Text
		}
	}
	return "", ""
}

func describeReply(reply event.AssistantMessage) (what, text string) {
	var parts, names []string
	if reply.Text != "" {
		parts = append(parts, reply.Text)
	}
	for _, call := range reply.Calls {
		arguments := call.Arguments
		if json.Valid([]byte(arguments)) {
			arguments = unfold(gjson.Parse(arguments), maxNesting)
		}
		parts = append(parts, "[Call of "+call.Name+"]\n"+arguments)
		names = append(names, call.Name)
	}
	what = "the agent's reply"
	if len(names) > 0 {
		what += " (" + oneLine(strings.Join(slices.Compact(names), ", "), maxLabel) + ")"
	}
	return what, strings.Join(parts, "\n\n")
}

// unfold writes JSON with each string as it is, free of escapes, between tags that show where it ends.
func unfold(value gjson.Result, depth int) string {
	if value.Type != gjson.JSON || depth == 0 {
		return value.String()
	}
	var fields []string
	value.ForEach(func(key, field gjson.Result) bool {
		name := cmp.Or(key.Str, "item")
		fields = append(fields, "<"+name+">"+unfold(field, depth-1)+"</"+name+">")
		return true
	})
	return strings.Join(fields, "\n")
}

// searchable is an event's text without the calls and results of history_recall, which only repeat others.
func (h history) searchable(e event.Event) (string, error) {
	isOwn := func(call event.ToolCall) bool { return call.Name == toolName }
	switch data := e.Data.(type) {
	case event.AssistantMessage:
		data.Calls = slices.DeleteFunc(slices.Clone(data.Calls), isOwn)
		e.Data = data
	case event.ToolResult:
		asked, err := h.db.Preceding(e.ID, event.AssistantMessage{}.Type())
		reply, _ := asked.Data.(event.AssistantMessage)
		if err != nil || slices.ContainsFunc(reply.Calls, func(call event.ToolCall) bool { return call.ID == data.CallID && isOwn(call) }) {
			return "", err
		}
	}
	_, text := describe(e.Data)
	return text, nil
}

func oneLine(text string, limit int) string {
	line := strings.Join(strings.Fields(textfile.Cut(text, limit)), " ")
	if len(text) > limit {
		return line + "…"
	}
	return line
}
