package transfer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
)

// work tells of sub-agents, checks, plans, contests and the task list.
func (s *story) work(e event.Event) {
	switch data := e.Data.(type) {
	case event.ChildStarted:
		s.child(data, e.ID)
	case event.ChecksStarted:
		s.reply(event.AssistantMessage{Calls: data.Calls})
	case event.MergeStarted:
		s.call(data.Call, s.results[data.Call.ID])
	case event.SetUpEnded:
		s.fold("call", "Set up a worktree: "+string(data.Outcome), func() { s.code("", "", cmp.Or(data.Output, "(no output)")) })
	case event.TodosUpdated:
		if data.ByUser { // the agent's changes show as calls
			s.todos(data.Items)
		}
	case event.StepReviewed:
		s.verdict(fmt.Sprintf("Step %d, round %d, judged by %s", data.Number, data.Round, data.By), data.Approved, data.Summary, data.Findings)
	case event.Evaluated:
		title := fmt.Sprintf("Evaluation %d of %d", data.Round, data.MaxRounds)
		if data.Judgement == event.JudgedNot {
			s.note(title + " gave no verdict. " + data.Failure)
		} else {
			s.verdict(title, data.Judgement == event.JudgedApproved, data.Summary, data.Findings)
		}
	case event.StepCommitted:
		s.fold("call", fmt.Sprintf("Step %d was committed as %.7s", data.Number, data.Commit), func() {
			s.code("Message", "", data.Message)
			s.code("Files", "", strings.Join(data.Files, "\n"))
		})
	case event.ContestStarted:
		s.turnOf(s.asker, e)
		s.words(data.Request)
		s.note(fmt.Sprintf("Best of %d", len(data.Entries)))
	case event.ContestEnded:
		s.code("", "", data.Text)
	case event.EntryEnded:
		s.fold("call", fmt.Sprintf("The changes of entry %d (+%d −%d)", data.Number, data.Added, data.Removed), func() {
			for _, diff := range data.Diffs {
				s.code(diff.Path, "diff", diff.Unified)
			}
		})
	case event.Concluder:
		s.prose(data.Conclusion())
	default:
		if text := remarkOnWork(data); text != "" {
			s.note(text)
		}
	}
}

// child tells one run of a sub-agent, which ends where its parent says so.
func (s *story) child(started event.ChildStarted, at int64) {
	run, ended := s.untold[started.Child], event.ChildEnded{Status: "unfinished"}
	for _, e := range s.events {
		if end, ends := e.Data.(event.ChildEnded); ends && e.ID > at && end.Child == started.Child {
			if later := slices.IndexFunc(run, func(its event.Event) bool { return its.ID > e.ID }); later >= 0 {
				run = run[:later]
			}
			ended = end
			break
		}
	}
	s.untold[started.Child] = s.untold[started.Child][len(run):]
	class, summary := "call", fmt.Sprintf("Sub-agent %s: %s", started.Agent, started.Title)
	if ended.Status != event.StatusDone {
		class, summary = "call failed", summary+" — "+strings.ReplaceAll(string(ended.Status), "_", " ")
	}
	s.fold(class, summary, func() {
		if len(run) == 0 {
			s.prose(cmp.Or(ended.Text, "Its session is no longer stored."))
		}
		inner := &story{page: s.page, db: s.db, untold: s.untold, asker: "Assignment", agent: "Sub-agent " + oneLine(started.Agent)}
		inner.tell(run)
	})
}

func (s *story) verdict(title string, approved bool, summary string, findings []string) {
	class, outcome := "call failed", ": rejected"
	if approved {
		class, outcome = "call", ": approved"
	}
	s.fold(class, title+outcome, func() {
		s.prose(cmp.Or(summary, "No reason was given."))
		for _, finding := range findings {
			s.prose("- " + finding)
		}
	})
}

func (s *story) todos(items []event.Todo) {
	lines, done := []string{}, 0
	for _, item := range items {
		if item.Status == event.TodoDone {
			done++
		}
		lines = append(lines, cmp.Or(map[event.TodoStatus]string{event.TodoDone: "[x] ", event.TodoInProgress: "[>] "}[item.Status], "[ ] ")+item.Text)
	}
	s.fold("call", fmt.Sprintf("You changed the task list: %d of %d done", done, len(items)), func() { s.code("", "", cmp.Or(strings.Join(lines, "\n"), "(empty)")) })
}

func remarkOnWork(payload event.Payload) string {
	switch data := payload.(type) {
	case event.ModeChanged:
		return strings.TrimSpace("Mode: " + sentence(string(data.Mode)) + ". " + data.Notice)
	case event.ExecutionStarted:
		return fmt.Sprintf("Carrying out “%s” on the branch %s: %d of %d steps are committed", data.Title, data.Branch, data.Committed, data.Steps)
	case event.StepBegun:
		return fmt.Sprintf("Step %d of %d: %s", data.Number, data.Steps, data.Title)
	case event.ExecutionPaused:
		return strings.TrimSpace(fmt.Sprintf("The plan was paused with %d of %d steps committed. %s", data.Committed, data.Steps, data.Reason))
	case event.ContestDecided:
		if data.Kept == 0 {
			return "No entry was kept"
		}
		return fmt.Sprintf("You kept entry %d", data.Kept)
	case event.WorktreeEntered:
		if data.Worktree == "" {
			return "The session works in the project's own folder from here on"
		}
		return "The session works in a worktree from here on"
	case event.WorktreeMerged:
		var text strings.Builder
		fmt.Fprintf(&text, "Merged from the worktree “%s”: %s.", data.Title, cmp.Or(strings.Join(data.Merged, ", "), "nothing"))
		for _, conflict := range data.Conflicts {
			text.WriteString(" Not merged: " + conflict.Path + ".")
		}
		return text.String()
	case event.Noticer:
		return data.AgentNotice()
	}
	return ""
}
