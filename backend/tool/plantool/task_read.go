package plantool

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/task"
	"transom/backend/tool"
)

//go:embed task_read.md
var readDescription string

type readArgs struct {
	Task string `json:"task,omitempty" jsonschema:"By default the active one"`
}

func (h Host) taskRead() tool.Tool {
	return tool.Define("task_read", readDescription, func(_ context.Context, session tool.Session, args readArgs) (tool.Action, error) {
		found, err := h.dossier(session, args.Task)
		if err != nil {
			return tool.Action{}, err
		}
		intent := event.Intent{Effect: event.EffectRead, Summary: "Read the task " + found.ID, Path: knowledge.TaskFolder(found.ID) + "/" + planFile}
		return tool.Action{Intent: intent, Run: func(context.Context) (tool.Result, error) {
			// The versions come first: an edit in between then counts as unseen.
			seen := cmp.Or(h.see(session, found.ID, planFile), h.see(session, found.ID, designFile))
			d, err := h.Knowledge().Dossier(found.ID)
			return tool.Result{Content: describe(d)}, cmp.Or(seen, err)
		}}, nil
	}).Parallel().Deferred(Group, "show status progress reviews")
}

// Standing says in a line what a task is and where it stands.
func Standing(d knowledge.TaskDossier) string {
	approval := "not approved"
	if d.Approved {
		approval = "approved by the user"
	}
	line := fmt.Sprintf("%s: %s (%s, %s; %d of %s committed", d.ID, d.Task.Title, d.Task.Status, approval, task.Committed(d), task.Count(len(d.Plan.Steps), "step"))
	if d.Task.Branch != "" && !d.Progress.Merged {
		line += " on the branch " + d.Task.Branch + ", which git_diff can show"
	}
	return line + ")"
}

// describe gives the design and the steps as the tools take them.
func describe(d knowledge.TaskDossier) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	add := func(label string, value any) {
		text.WriteString(label + ": ")
		_ = encoder.Encode(value) // it was read from JSON
	}
	fmt.Fprintf(&text, "%s\nIntent: %s\n", Standing(d), d.Task.Intent)
	for _, fault := range d.Faults {
		text.WriteString("Invalid: " + fault.Error() + "\n")
	}
	d.Design.Stamp = knowledge.Stamp{}
	add("Design", d.Design)
	for _, step := range d.Plan.Ordered() {
		progress := d.Progress.Step(step.ID)
		add(fmt.Sprintf("Step (%s)", progress.State), step)
		if progress.Feedback != "" {
			add("  Sent back", progress.Feedback)
		}
	}
	for _, result := range d.Verification.Results {
		if fmt.Fprintf(&text, "Invariant %s: %s\n", result.ID, result.State); result.State == knowledge.InvariantFailing {
			add("  Output", result.Output)
		}
	}
	if len(d.Task.Learned) > 0 {
		add("Learned", d.Task.Learned)
	}
	return strings.TrimSpace(text.String() + d.Progress.Note)
}
