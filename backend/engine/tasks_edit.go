package engine

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"

	"transom/backend/knowledge"
)

var errStaleTask = errors.New("The task has changed since you began to edit it, so nothing was saved. Look at it again, then save.")

// TaskEdits is what the user can change of a task. An approval covers all of it but the tags.
type TaskEdits struct {
	Title      string                     `json:"title"`
	Intent     string                     `json:"intent"`
	Tags       []string                   `json:"tags"`
	Steps      []knowledge.PlanStep       `json:"steps"`
	Design     string                     `json:"design"`
	Decisions  []knowledge.DesignDecision `json:"decisions"`
	Components []string                   `json:"components"`
	Invariants []knowledge.Invariant      `json:"invariants"`
}

func editsOf(d knowledge.TaskDossier) TaskEdits {
	return TaskEdits{d.Task.Title, d.Task.Intent, d.Task.Tags, d.Plan.Steps, d.Design.Design, d.Design.Decisions, d.Design.Components, d.Design.Invariants}
}

// hashOf makes no difference between an empty list and none.
func hashOf(value any) string {
	encoded, _ := jsonv2.Marshal(value) // plain data always encodes
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}

func (edits TaskEdits) version() string { return hashOf(edits) }

// files returns the task's files as the edits would leave them, with the revisions that were read.
func (edits TaskEdits) files(d knowledge.TaskDossier) (knowledge.Task, knowledge.Plan, knowledge.Design) {
	d.Task.Title, d.Task.Intent, d.Task.Tags, d.Plan.Steps = edits.Title, edits.Intent, edits.Tags, edits.Steps
	d.Design.Design, d.Design.Decisions, d.Design.Components, d.Design.Invariants = edits.Design, edits.Decisions, edits.Components, edits.Invariants
	return d.Task, d.Plan, d.Design
}

// fixedSteps are those that are committed or about to be, and the one in hand while the plan is carried out.
func fixedSteps(d knowledge.TaskDossier, live bool) []string {
	fixed := []string{}
	for _, step := range d.Progress.Steps {
		inHand := step.State == knowledge.StepWorking || step.State == knowledge.StepReviewing
		if step.State == knowledge.StepDone || step.State == knowledge.StepCommitting || inHand && live {
			fixed = append(fixed, step.ID)
		}
	}
	return fixed
}

func checkFixedSteps(d knowledge.TaskDossier, live bool, steps []knowledge.PlanStep) error {
	if d.Task.Status == knowledge.TaskDone {
		return &knowledge.KnowledgeFault{Field: "steps", Message: "The task is done, so its steps can't change. Plan a new task for more work."}
	}
	fixed := fixedSteps(d, live)
	for _, old := range d.Plan.Steps {
		if slices.Contains(fixed, old.ID) && !slices.ContainsFunc(steps, func(step knowledge.PlanStep) bool { return hashOf(step) == hashOf(old) }) {
			return &knowledge.KnowledgeFault{Field: "steps", Message: fmt.Sprintf("The step %q is committed or in hand, so it can't change. Add a step that amends it.", old.Title)}
		}
	}
	return nil
}

// fileEdit is a change of one of a task's files.
type fileEdit struct {
	fault error
	write func() error
}

// fileEdits leaves out the files that stay as they are, so that an invalid one blocks only itself.
func (e *Engine) fileEdits(d knowledge.TaskDossier, edits TaskEdits) (all []fileEdit) {
	k := e.Knowledge()
	task, plan, design := edits.files(d)
	if hashOf(plan) != hashOf(d.Plan) {
		_, live := e.executor(d.ID)
		all = append(all, fileEdit{cmp.Or(faultIn(d, "plan.json"), checkFixedSteps(d, live, plan.Steps), knowledge.Validate(&plan)), func() error {
			_, err := k.UpdatePlan(knowledge.User, d.ID, func(old *knowledge.Plan) error { *old = plan; return nil })
			return err
		}})
	}
	if hashOf(design) != hashOf(d.Design) {
		all = append(all, fileEdit{cmp.Or(faultIn(d, "sdd.json"), knowledge.Validate(&design)), func() error {
			_, err := k.UpdateDesign(knowledge.User, d.ID, func(old *knowledge.Design) error { *old = design; return nil })
			return err
		}})
	}
	if hashOf(task) != hashOf(d.Task) {
		all = append(all, fileEdit{cmp.Or(faultIn(d, "task.json"), knowledge.Validate(&task)), func() error {
			// The status and the approval in this file change with the other two.
			_, err := k.UpdateTask(knowledge.User, d.ID, func(now *knowledge.Task) error {
				if now.Title != d.Task.Title || now.Intent != d.Task.Intent || !slices.Equal(now.Tags, d.Task.Tags) {
					return errStaleTask
				}
				now.Title, now.Intent, now.Tags = task.Title, task.Intent, task.Tags
				return nil
			})
			return err
		}})
	}
	return all
}

func faultIn(d knowledge.TaskDossier, name string) error {
	for _, fault := range d.Faults {
		if path.Base(fault.File) == name {
			return &fault
		}
	}
	return nil
}

func faultsOf(edits []fileEdit) []knowledge.KnowledgeFault {
	faults := []knowledge.KnowledgeFault{}
	for _, edit := range edits {
		if fault, located := errors.AsType[*knowledge.KnowledgeFault](edit.fault); located {
			faults = append(faults, *fault)
		} else if edit.fault != nil {
			faults = append(faults, knowledge.KnowledgeFault{Message: edit.fault.Error()})
		}
	}
	return faults
}

// CheckTask returns the faults that saving the edits would meet.
func (e *Engine) CheckTask(id string, edits TaskEdits) ([]knowledge.KnowledgeFault, error) {
	dossier, err := e.Knowledge().Dossier(id)
	if err != nil {
		return nil, err
	}
	return faultsOf(e.fileEdits(dossier, edits)), nil
}

// SaveTask writes edits that were made to a version of a task, which withdraws its approval. If it returns faults, nothing is written.
func (e *Engine) SaveTask(id, version string, edits TaskEdits) ([]knowledge.KnowledgeFault, error) {
	dossier, err := e.Knowledge().Dossier(id)
	if err != nil {
		return nil, err
	}
	if editsOf(dossier).version() != version {
		return nil, errStaleTask
	}
	files := e.fileEdits(dossier, edits)
	faults := faultsOf(files)
	if len(faults) > 0 {
		return faults, nil
	}
	for _, file := range files {
		if err := file.write(); err != nil {
			return nil, err
		}
	}
	return faults, nil
}
