package transfer

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/session"
	"transom/backend/store"
)

const timeLayout = "2006-01-02 15:04 UTC"

// page is a document for people to read. It takes any text, and keeps it text.
type page interface {
	begin(title, facts string)
	speaker(name, time string)
	// words is text as the user typed it, and prose the agent's Markdown.
	words(text string)
	prose(markdown string)
	code(label, language, text string)
	image(name string, content []byte)
	note(text string)
	// fold hides what fill writes behind a summary.
	fold(class, summary string, fill func())
	end()
}

// story tells a session's events on a page.
type story struct {
	page
	db      *store.Store
	events  []event.Event
	results map[string]event.ToolResult
	// untold has what is still to tell of each sub-agent.
	untold map[string][]event.Event
	// asker and agent are the names of those who speak.
	asker, agent string
	// speaking is who spoke last, and model the one of the last epoch.
	speaking, model string
}

func tell(on page, db *store.Store, info store.SessionInfo, events []event.Event, children []child) {
	untold := map[string][]event.Event{}
	for _, each := range children {
		untold[each.id] = each.events
	}
	facts := []string{filepath.Base(info.Dir), events[0].Time.Format(timeLayout), "Transom session " + info.ID}
	on.begin(cmp.Or(info.Title, "Untitled session"), strings.Join(facts, " · "))
	s := &story{page: on, db: db, untold: untold, asker: "You", agent: "Agent"}
	s.tell(events)
	on.end()
}

func (s *story) tell(events []event.Event) {
	s.events, s.results = events, map[string]event.ToolResult{}
	for _, e := range events {
		if result, ok := e.Data.(event.ToolResult); ok {
			s.results[result.CallID] = result
		}
	}
	away := event.RewoundAway(events)
	for len(events) > 0 {
		length, rewound := 1, away.Has(events[0].ID)
		for length < len(events) && away.Has(events[length].ID) == rewound {
			length++
		}
		stretch := func() {
			s.speaking = ""
			for _, e := range events[:length] {
				s.event(e)
			}
		}
		if rewound {
			s.fold("rewound", "Rewound: this part is no longer in the conversation", stretch)
		} else {
			stretch()
		}
		events = events[length:]
	}
}

func (s *story) event(e event.Event) {
	defer s.skillEvent(e.Data)
	switch data := e.Data.(type) {
	case event.UserMessage:
		s.turnOf(s.asker, e)
		s.words(data.Text)
		for _, image := range data.Images {
			s.attached(image)
		}
		for _, mention := range data.Mentions {
			s.fold("call", "@"+mention.Label, func() { s.code("", "", mention.Content) })
		}
	case event.AssistantMessage:
		s.turnOf(s.agent, e)
		s.reply(data)
	case event.QuestionAnswered:
		if !data.TimedOut {
			s.turnOf("You", e)
			s.words(data.Answer)
		}
	case event.HookRan:
		s.hook(data)
	case event.QuestionAsked:
		s.prose(data.Message)
	case event.CommandRan:
		s.fold("call", data.Command, func() { s.code("", "", cmp.Or(data.Output, "(no output)")) })
	case event.HistoryArchived:
		s.fold("mark", compaction(data, data.Saving), func() { s.prose(data.Detailed) })
	case event.EpochStarted:
		if data.Model != s.model {
			s.model = data.Model
			s.note("Model: " + data.Model)
		}
	default:
		if text := remarkOn(data); text != "" {
			s.note(text)
		}
		s.work(e)
	}
}

func (s *story) turnOf(name string, e event.Event) {
	if s.speaking != name || name != s.agent {
		s.speaking = name
		s.speaker(name, e.Time.Format(timeLayout))
	}
}

func (s *story) attached(image event.Image) {
	if content, err := s.db.Blob(image.Blob); err == nil && !holdsKey(content) {
		s.image(image.Name, content)
	} else {
		s.note("Left out: " + image.Name)
	}
}

func (s *story) reply(reply event.AssistantMessage) {
	if strings.TrimSpace(reply.Reasoning) != "" {
		s.fold("reasoning", "Reasoning", func() { s.prose(reply.Reasoning) })
	}
	if strings.TrimSpace(reply.Text) != "" {
		s.prose(reply.Text)
	}
	for _, call := range reply.Calls {
		s.call(call, s.results[call.ID])
	}
}

func (s *story) call(call event.ToolCall, result event.ToolResult) {
	class, summary, diffs := "call", cmp.Or(result.Display.Summary, "Call to "+call.Name), result.Display.AllDiffs()
	if len(diffs) == 1 {
		summary += fmt.Sprintf(" (+%d −%d)", diffs[0].Added, diffs[0].Removed)
	}
	if result.Outcome != event.OutcomeOK {
		class, summary = "call failed", summary+" — "+string(cmp.Or(result.Outcome, "no result"))
	}
	s.fold(class, summary, func() {
		for _, diff := range diffs {
			s.code(diff.Path, "diff", diff.Unified)
		}
		if len(diffs) == 0 {
			s.arguments(call)
		}
		if result.Content != "" {
			s.code("Result", "", result.Content)
		}
		for _, image := range result.Images {
			s.attached(image)
		}
	})
}

// arguments shows code as it is, and not with JSON's escapes.
func (s *story) arguments(call event.ToolCall) {
	parsed := gjson.Parse(call.Arguments)
	if !gjson.Valid(call.Arguments) || !parsed.IsObject() {
		s.code(call.Name, "", call.Arguments)
		return
	}
	var lines []string
	language := ""
	parsed.ForEach(func(name, value gjson.Result) bool {
		separator := ": "
		if strings.Contains(value.Str, "\n") {
			separator = ":\n"
		}
		if strings.HasPrefix(value.Str, "*** Begin Patch") {
			language = "diff"
		}
		lines = append(lines, name.Str+separator+value.String())
		return true
	})
	s.code(call.Name, language, cmp.Or(strings.Join(lines, "\n"), "(no arguments)"))
}

func remarkOn(payload event.Payload) string {
	switch data := payload.(type) {
	case event.HistorySnipped:
		return compaction(data, data.Saving)
	case event.ContextEdited, event.SecretRedacted:
		return sentence(session.EpochEnd(data))
	case event.TaskEnded:
		return "Task ended: " + data.Summary
	case event.ModelNoticed:
		return data.Text
	case event.SessionStarted:
		if data.ForkedFrom != "" {
			return "Forked here from session " + data.ForkedFrom
		}
	case event.Rewound:
		return rewindWords(data)
	case event.ChangesReviewed:
		if data.Action == event.ReviewUndo {
			return "You undid changes in " + cmp.Or(data.Path, "all files")
		}
	case event.RunEnded:
		if data.Problem != nil {
			return "The run stopped: " + data.Problem.Cause
		}
		if data.Status == event.StatusCancelled {
			return "The run was stopped"
		}
	}
	return ""
}

func rewindWords(rewind event.Rewound) string {
	what := "the files and the conversation"
	switch {
	case rewind.Undoes != 0:
		return "You undid a rewind"
	case !rewind.Files:
		what = "the conversation"
	case !rewind.Conversation:
		what = "the files"
	}
	return fmt.Sprintf("You rewound %s to before step %d", what, rewind.Step)
}

func compaction(payload event.Payload, saving event.Saving) string {
	return fmt.Sprintf("%s (%s → %s tokens)", sentence(strings.TrimSpace(session.EpochEnd(payload))), inspect.Short(saving.Before), inspect.Short(saving.After))
}

func sentence(text string) string {
	first := min(len(text), 1)
	return strings.ToUpper(text[:first]) + text[first:]
}
