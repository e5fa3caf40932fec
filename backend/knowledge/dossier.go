package knowledge

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// TaskDossier is all of a task's files. One that is invalid is empty here, and named in Faults.
type TaskDossier struct {
	ID string `json:"id"`
	// Task has the status draft where the file says approved of a plan that has changed since.
	Task         Task         `json:"task"`
	Plan         Plan         `json:"plan"`
	Design       Design       `json:"design"`
	Progress     TaskProgress `json:"progress"`
	Verification Verification `json:"verification"`
	// Steps has those that have files, also if the plan no longer has them.
	Steps []StepRecord `json:"steps"`
	// Digest is what Approve takes, and Approved says whether the task's approval is of it.
	Digest   string           `json:"digest"`
	Approved bool             `json:"approved"`
	Faults   []KnowledgeFault `json:"faults"`
}

// StepRecord is a step's folder.
type StepRecord struct {
	ID      string         `json:"id"`
	Files   *FilesToCommit `json:"files"`
	Reviews []StepReview   `json:"reviews"`
}

// Ready is nil if every file is valid, and the user approved the task as it is here.
func (d TaskDossier) Ready() error {
	if len(d.Faults) > 0 {
		return &d.Faults[0]
	}
	return approvalError(d.ID, d.Task, d.Digest)
}

func gather[Content any, Pointer stored[Content]](s *Store, name string, faults *[]KnowledgeFault) Content {
	value, _, fault := load[Content, Pointer](s, name)
	*faults = withFault(*faults, fault)
	return value
}

// outline is a dossier without its verification and its steps' folders.
func (s *Store) outline(id string) TaskDossier {
	d := TaskDossier{ID: id, Steps: []StepRecord{}, Faults: []KnowledgeFault{}}
	d.Task = gather[Task](s, inTask(id, taskFile), &d.Faults)
	if d.Task.ID = id; d.Task.Revision == NoFile {
		d.Faults = append(d.Faults, *missingTaskFile(id))
	}
	d.Plan = gather[Plan](s, inTask(id, planFile), &d.Faults)
	d.Design = gather[Design](s, inTask(id, designFile), &d.Faults)
	d.Digest = digestOf(d.Task, d.Plan, d.Design)
	d.Approved = d.Ready() == nil
	if d.Task.Status == "" || d.Task.Status == TaskApproved && !d.Approved {
		d.Task.Status = TaskDraft
	}
	d.Progress = gather[TaskProgress](s, inTask(id, progressFile), &d.Faults)
	return d
}

// Dossier fails only for a task that isn't there.
func (s *Store) Dossier(id string) (TaskDossier, error) {
	if err := s.checkTask(id); err != nil {
		return TaskDossier{}, err
	}
	d := s.outline(id)
	d.Verification = gather[Verification](s, inTask(id, verificationFile), &d.Faults)
	steps, _ := s.ids(inTask(id, "steps"), "")
	for _, step := range steps {
		reviews, faults := s.reviews(id, step)
		record := StepRecord{ID: step, Reviews: reviews}
		if files := gather[FilesToCommit](s, inStep(id, step, commitFile), &faults); files.Message != "" {
			record.Files = &files
		}
		d.Steps, d.Faults = append(d.Steps, record), append(d.Faults, faults...)
	}
	return d, nil
}

// TaskListing is a task in a list. If its task.json is invalid, its id stands for its title.
type TaskListing struct {
	ID        string     `json:"id"`
	Title     string     `json:"title"`
	Status    TaskStatus `json:"status"`
	Tags      []string   `json:"tags"`
	Created   time.Time  `json:"created,omitzero"`
	Branch    string     `json:"branch,omitempty"`
	Approved  bool       `json:"approved"`
	Steps     int        `json:"steps"`
	StepsDone int        `json:"stepsDone"`
	Invalid   bool       `json:"invalid"`
}

// outlines has the newest task first.
func (s *Store) outlines() (all []TaskDossier, faults []KnowledgeFault) {
	ids, faults := s.taskIDs()
	for _, id := range ids {
		d := s.outline(id)
		all, faults = append(all, d), append(faults, d.Faults...)
	}
	slices.SortFunc(all, func(a, b TaskDossier) int {
		return cmp.Or(b.Task.Created.Compare(a.Task.Created), strings.Compare(b.ID, a.ID))
	})
	return all, faults
}

// Tasks lists all tasks, newest first.
func (s *Store) Tasks() ([]TaskListing, []KnowledgeFault) {
	all, faults := s.outlines()
	listings := make([]TaskListing, len(all))
	for i, d := range all {
		listings[i] = TaskListing{
			ID: d.ID, Title: cmp.Or(d.Task.Title, d.ID), Status: d.Task.Status, Tags: d.Task.Tags, Created: d.Task.Created, Branch: d.Task.Branch,
			Approved: d.Approved, Steps: len(d.Plan.Steps), Invalid: len(d.Faults) > 0,
		}
		for _, step := range d.Plan.Steps {
			if d.Progress.Step(step.ID).State == StepDone {
				listings[i].StepsDone++
			}
		}
	}
	return listings, faults
}
