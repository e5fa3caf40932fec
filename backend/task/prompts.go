package task

import (
	_ "embed"
	"fmt"
	"strings"

	"transom/backend/knowledge"
	"transom/backend/textfile"
)

// maxContextBytes bounds each part of a worker's message that is not its own step.
const maxContextBytes = 12_000

var (
	//go:embed worker.md
	workerRules string
	//go:embed reviewer.md
	reviewerRules string
)

// message is Markdown that leaves out what is empty.
type message struct{ strings.Builder }

func (m *message) add(heading string, texts ...string) {
	var body strings.Builder
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			body.WriteString(text + "\n\n")
		}
	}
	if body.Len() > 0 && heading != "" {
		m.WriteString("## " + heading + "\n")
	}
	m.WriteString(body.String())
}

func (m *message) text() string { return strings.TrimSpace(m.String()) }

func bullets(items []string) string {
	var list strings.Builder
	for _, item := range items {
		list.WriteString("- " + strings.ReplaceAll(strings.TrimSpace(item), "\n", "\n  ") + "\n")
	}
	return list.String()
}

func within(text string, most int, advice string) string {
	if len(text) <= most {
		return text
	}
	return textfile.Cut(text, most) + "\n[Cut. " + advice + "]"
}

func bounded(text string) string { return within(text, maxContextBytes, "task_read has the rest.") }

// assignment is a new worker's first message.
func (s *step) assignment() string {
	d := s.x.dossier
	var m message
	m.add("", fmt.Sprintf("Carry out step %d of %d of an approved plan, and only that step.", s.Number, len(d.Plan.Steps)))
	s.describe(&m)
	m.add("The task ("+d.ID+"): "+d.Task.Title, bounded(d.Task.Intent), bounded(s.outline()))
	var decisions, invariants []string
	for _, each := range d.Design.Decisions {
		decisions = append(decisions, each.Decision+" "+each.Rationale)
	}
	for _, each := range d.Design.Invariants {
		invariants = append(invariants, each.Text)
	}
	m.add("Design", bounded(d.Design.Design), bounded(bullets(decisions)))
	m.add("What must hold when the whole task is done", bounded(bullets(invariants)))
	m.add("Learned in earlier steps", bounded(bullets(d.Task.Learned)))
	m.add("From the project's knowledge", s.x.Crew.Background(s.plan))
	m.add("How it goes", workerRules)
	if WorkerOf(s.StepProgress) != "" {
		m.add("Earlier work", "Another worker began this step, and its changes are in the folder. See them with git status and git diff, and go on from there.")
	}
	s.remarks(&m)
	return m.text()
}

// followUp is for the worker that has the step already. After a pause it gets the step again, which the user may have changed.
func (s *step) followUp() string {
	var m message
	if !s.briefed {
		m.add("", "The work was interrupted. Your changes are still in the folder; see how far you came, and finish the step.")
		s.describe(&m)
	}
	s.remarks(&m)
	m.add("", "When the step is finished, call step_submit again with all of its files, not only those that you change now.")
	return m.text()
}

func (s *step) describe(m *message) {
	paths := ""
	if len(s.plan.Paths) > 0 {
		paths = "Expected to change: " + strings.Join(s.plan.Paths, ", ")
	}
	m.add("Your step: "+s.plan.Title, s.plan.Description, paths, "The reviewer's criteria:\n"+bullets(s.criteria()))
}

func (s *step) remarks(m *message) {
	m.add("Why the work came back", s.Feedback)
	m.add("What the user says", strings.Join(s.Guidance, "\n\n"))
}

func (s *step) outline() string {
	var lines strings.Builder
	for i, each := range s.x.dossier.Plan.Ordered() {
		state := "later, not yours"
		if each.ID == s.ID {
			state = "yours"
		} else if s.x.dossier.Progress.Step(each.ID).State == knowledge.StepDone {
			state = "committed"
		}
		fmt.Fprintf(&lines, "%d. %s (%s)\n", i+1, each.Title, state)
	}
	return lines.String()
}

func reviewPrompt(criteria []string, diff, note string) string {
	var m message
	m.add("", reviewerRules)
	m.add("Criteria", bullets(criteria))
	m.add("The diff", note, textfile.Fenced("diff", diff))
	return m.text()
}
