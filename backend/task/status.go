package task

import (
	"cmp"
	"fmt"
	"strings"

	"transom/backend/knowledge"
)

var stateMarks = map[knowledge.StepState]string{
	knowledge.StepPending: "·", knowledge.StepDone: "✓", knowledge.StepFailed: "✗", knowledge.StepSkipped: "–",
}

// Status says where a task stands, a line for each step. live is whether any process is carrying it out.
func Status(d knowledge.TaskDossier, live bool) string {
	status := string(d.Task.Status)
	switch {
	case d.Task.Status == knowledge.TaskRunning && !live:
		status = "interrupted"
	case d.Task.Status == knowledge.TaskDone && d.Progress.Merged:
		status = "done and merged"
	}
	lines := []string{fmt.Sprintf("%s (%s): %s, %d of %d steps committed", cmp.Or(d.Task.Title, d.ID), d.ID, status, Committed(d), len(d.Plan.Steps))}
	if d.Task.Branch != "" {
		lines[0] += " on " + d.Task.Branch
	}
	for i, step := range d.Plan.Ordered() {
		progress := *d.Progress.Step(step.ID)
		line := fmt.Sprintf("%s %d. %s", cmp.Or(stateMarks[progress.State], "▸"), i+1, step.Title)
		if progress.Commit != "" {
			line += "  " + progress.Commit[:7]
		} else if stateMarks[progress.State] == "" {
			line += "  " + string(progress.State)
		}
		if progress.Round > 1 {
			line += fmt.Sprintf("  (round %d)", progress.Round)
		}
		lines = append(lines, line)
	}
	if d.Progress.Note != "" {
		lines = append(lines, d.Progress.Note)
	}
	if err := Ready(d); err != nil && (d.Task.Status != knowledge.TaskDone || len(d.Faults) > 0) {
		lines = append(lines, err.Error())
	}
	return strings.Join(lines, "\n")
}
