package cli

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"transom/backend/engine"
	"transom/backend/knowledge"
)

func (p *page) tasks(tasks []knowledge.TaskListing) {
	if len(tasks) == 0 {
		return
	}
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TASK\tSTATE\tSTEPS\tTITLE")
	for _, task := range tasks {
		state := string(task.Status)
		if task.Invalid {
			state = "invalid"
		}
		fmt.Fprintf(table, "%s\t%s\t%d/%d\t%s\n", task.ID, state, task.StepsDone, task.Steps, oneLine(task.Title))
	}
	_ = table.Flush() // a page takes any write
}

func (p *page) task(sheet engine.TaskSheet) {
	facts := []string{sheet.ID, string(sheet.Status)}
	if sheet.Interrupted {
		facts = append(facts, "its process has ended")
	}
	if sheet.Status == knowledge.TaskPaused && !sheet.Approved {
		facts = append(facts, "needs a new approval")
	}
	if sheet.Unmerged {
		facts = append(facts, sheet.Task.Branch+" is not merged")
	}
	p.line("%s\n%s", oneLine(cmp.Or(sheet.Task.Title, sheet.ID)), strings.Join(facts, " · "))
	p.section("Intent", sheet.Task.Intent)
	if sheet.Status == knowledge.TaskPaused {
		p.section("Why it is paused", sheet.Progress.Note)
	}
	for i, step := range sheet.Plan.Steps {
		p.planStep(i+1, step, *sheet.Progress.Step(step.ID))
		for _, record := range sheet.Steps {
			if record.ID == step.ID {
				p.stepRecord(record)
			}
		}
	}
	p.section("Design", sheet.Design.Design)
	for _, decision := range sheet.Design.Decisions {
		p.section("Decision", strings.TrimSpace(decision.Decision+"\n"+decision.Rationale))
	}
	if len(sheet.Matrix.Rows) > 0 {
		p.line("")
		p.matrix(sheet.Matrix)
	}
}

func (p *page) section(heading, text string) {
	if text != "" {
		p.line("\n%s", heading)
		p.quote(text)
	}
}

func (p *page) listed(label string, items ...string) {
	if text := oneLine(strings.Join(items, ", ")); text != "" {
		p.line("  %s: %s", label, text)
	}
}

func (p *page) planStep(number int, step knowledge.PlanStep, progress knowledge.StepProgress) {
	p.line("\n%d. %s (%s) · %s", number, oneLine(step.Title), step.ID, strings.TrimSpace(fmt.Sprintf("%s %.7s", progress.State, progress.Commit)))
	p.quote(step.Description)
	for _, criterion := range step.Criteria {
		p.listed("Criterion", criterion)
	}
	p.listed("Paths", step.Paths...)
	p.listed("After", step.DependsOn...)
	p.listed("Note", progress.Note)
}

func (p *page) stepRecord(record knowledge.StepRecord) {
	for _, review := range record.Reviews {
		p.line("  Review %d, %s: %s", review.Number, review.Verdict, oneLine(review.Summary))
		for _, finding := range review.Findings {
			p.line("    - %s", oneLine(strings.TrimPrefix(finding.Path+": ", ": ")+finding.Text))
		}
	}
	if record.Files != nil {
		p.listed("Files", record.Files.Paths...)
	}
}

func (p *page) matrix(matrix engine.TaskMatrix) {
	for _, row := range matrix.Rows {
		p.line("%-9s  %s  %s", row.State, oneLine(row.ID), oneLine(row.Text))
		if row.Command != "" {
			p.quote("$ " + row.Command)
		}
		switch row.State {
		case knowledge.InvariantFailing:
			p.quote(row.Last.Output)
		case knowledge.InvariantUnchecked:
			p.line("  (%s)", row.Why())
		}
	}
	p.line("%s", matrix.Counts())
}
