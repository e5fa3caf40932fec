package plantool

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"transom/backend/knowledge"
	"transom/backend/tool"
)

//go:embed plan_write.md
var planDescription string

type planArgs struct {
	Steps []stepArgs `json:"steps"`
	Task  string     `json:"task,omitempty" jsonschema:"By default the active one"`
}

type stepArgs struct {
	ID          string   `json:"id" jsonschema:"Short, of a-z, 0-9 and -"`
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty" jsonschema:"All that its worker needs to know"`
	Criteria    []string `json:"criteria" jsonschema:"What a reviewer can check in the diff alone"`
	Paths       []string `json:"paths,omitempty" jsonschema:"The files or globs that it will change"`
	Tags        []string `json:"tags,omitempty"`
	DependsOn   []string `json:"dependsOn,omitempty" jsonschema:"Ids of steps that must come first"`
}

func (h Host) planWrite() tool.Tool {
	return tool.Define("plan_write", planDescription, func(_ context.Context, session tool.Session, args planArgs) (tool.Action, error) {
		before, err := h.writable(session, args.Task, planFile)
		if err != nil {
			return tool.Action{}, err
		}
		plan, texts, err := planOf(args.Steps, before)
		if err != nil {
			return tool.Action{}, err
		}
		if err := h.CheckLanguage(session.ID(), texts); err != nil {
			return tool.Action{}, err
		}
		return h.writing(session, "Write the plan of "+before.ID, planFile, before, func(by knowledge.Actor) (string, error) {
			k := h.Knowledge()
			_, err := k.UpdatePlan(by, before.ID, func(kept *knowledge.Plan) error {
				kept.Revision, kept.Steps = before.Plan.Revision, plan.Steps
				return nil
			})
			if err == nil && before.Task.Status == knowledge.TaskDone && len(plan.Steps) > len(committed(before)) {
				_, err = k.UpdateTask(by, before.ID, func(task *knowledge.Task) error {
					task.Status = knowledge.TaskPaused // the new steps go on from its branch
					return nil
				})
			}
			return before.ID, err
		}), nil
	}).Deferred(Group, "steps criteria")
}

func committed(d knowledge.TaskDossier) []knowledge.PlanStep {
	return slices.DeleteFunc(d.Plan.Ordered(), func(step knowledge.PlanStep) bool { return d.Progress.Step(step.ID).State != knowledge.StepDone })
}

// planOf returns the committed steps and then the given ones, with the texts that are new.
func planOf(given []stepArgs, d knowledge.TaskDossier) (plan knowledge.Plan, texts map[string]string, err error) {
	if len(given) == 0 {
		return plan, nil, errors.New("steps is empty. Give at least one")
	}
	for _, step := range given {
		plan.Steps = append(plan.Steps, knowledge.PlanStep(step))
	}
	// Those that were left out come last at first, so that a fault is named by its place in the call.
	fixed := committed(d)
	for _, step := range fixed {
		if !slices.ContainsFunc(given, func(each stepArgs) bool { return strings.EqualFold(each.ID, step.ID) }) {
			plan.Steps = append(plan.Steps, step)
		}
	}
	if err := knowledge.Validate(&plan); err != nil {
		return plan, nil, refused(err)
	}
	steps, texts := slices.Clone(fixed), map[string]string{}
	for i, step := range plan.Steps {
		at := slices.IndexFunc(fixed, func(each knowledge.PlanStep) bool { return each.ID == step.ID })
		switch field := fmt.Sprintf("steps[%d]", i); {
		case at >= 0 && fmt.Sprintf("%q", step) != fmt.Sprintf("%q", fixed[at]):
			return plan, nil, fmt.Errorf("%s: the step %s is committed, and can't be changed. Leave it out, and add a step with another id", field, step.ID)
		case at >= 0:
		case len(step.Criteria) == 0:
			return plan, nil, fmt.Errorf("%s.criteria: it is empty. Say what the reviewer should find in the diff", field)
		default:
			steps, texts[field] = append(steps, step), strings.Join(append([]string{step.Title, step.Description}, step.Criteria...), "\n")
		}
	}
	plan.Steps = steps
	return plan, texts, nil
}
