package knowledge

import (
	"cmp"
	"fmt"
	"slices"
)

func (s *Store) checkTask(id string) error {
	if !s.hasTask(id) {
		return explained{fmt.Sprintf("There is no task %s. `transom knowledge list` shows those there are.", shown(id)), ErrNotFound}
	}
	return nil
}

func checkStep(step string) error {
	return orNil(checkForm(step, field{musts: []string{"id"}}, "step"))
}

func (s *Store) checkRoom(folder string) error {
	if entries, _ := s.list(folder); len(entries) >= maxEntries {
		return fmt.Errorf("%s has %d entries, which is the limit. Delete some.", fileName(folder), maxEntries)
	}
	return nil
}

func readIn[Content any, Pointer stored[Content]](s *Store, id, name string) (value Content, err error) {
	if err := s.checkTask(id); err != nil {
		return value, err
	}
	value, _, fault := load[Content, Pointer](s, name)
	return value, orNil(fault)
}

func updateIn[Content any, Pointer stored[Content]](s *Store, by Actor, id, name string, edit func(*Content) error) (value Content, err error) {
	err = s.changing(by, func(c *change) error {
		if err := c.checkTask(id); err != nil {
			return err
		}
		if value, err = update[Content, Pointer](c, name, edit); err != nil || name != inTask(id, planFile) && name != inTask(id, designFile) {
			return err
		}
		return c.reviewApproval(id)
	})
	return value, err
}

// CreateTask writes a draft. Its id is made from its title unless it has one, and is numbered if that is taken.
func (s *Store) CreateTask(by Actor, task Task) (created Task, err error) {
	task.Stamp, task.Status, task.Approval, task.Created = Stamp{}, TaskDraft, nil, now()
	if err := Validate(&task); err != nil {
		return created, err
	}
	err = s.changing(by, func(c *change) error {
		if err := c.checkRoom(tasksFolder); err != nil {
			return err
		}
		// A deleted task's branch may still be there, so its id is not used again.
		task.ID = vacant(cmp.Or(task.ID, Slug(task.Title, "task")), func(id string) bool {
			return c.has(inTask(id, "")) || c.revisions()[inTask(id, taskFile)] != ""
		})
		created, err = update(c, inTask(task.ID, taskFile), replaceWith(task))
		return err
	})
	return created, err
}

func replaceWith[Content any](next Content) func(*Content) error {
	return func(value *Content) error {
		*value = next
		return nil
	}
}

// DeleteTask removes a task's folder. Its branch stays.
func (s *Store) DeleteTask(by Actor, id string) error {
	return s.changing(by, func(c *change) error {
		if err := c.checkTask(id); err != nil {
			return err
		}
		return c.remove(inTask(id, ""), c.artefacts(id))
	})
}

// Task reads task.json. Like all readers it fails with ErrNotFound for an unknown task, and with a *KnowledgeFault for an invalid file.
func (s *Store) Task(id string) (Task, error) {
	task, err := readIn[Task](s, id, inTask(id, taskFile))
	if task.Revision == NoFile {
		return task, missingTaskFile(id)
	}
	return task, err
}

// Plan is empty, with the revision NoFile, until one is written. So are the other artefacts.
func (s *Store) Plan(id string) (Plan, error) { return readIn[Plan](s, id, inTask(id, planFile)) }

func (s *Store) Design(id string) (Design, error) {
	return readIn[Design](s, id, inTask(id, designFile))
}

func (s *Store) Progress(id string) (TaskProgress, error) {
	return readIn[TaskProgress](s, id, inTask(id, progressFile))
}

func (s *Store) Verification(id string) (Verification, error) {
	return readIn[Verification](s, id, inTask(id, verificationFile))
}

func (s *Store) FilesToCommit(id, step string) (FilesToCommit, error) {
	if err := checkStep(step); err != nil {
		return FilesToCommit{}, err
	}
	return readIn[FilesToCommit](s, id, inStep(id, step, commitFile))
}

// UpdatePlan has edit change the plan, and returns it as written. In every update, edit runs under the lock and must not write through the store.
func (s *Store) UpdatePlan(by Actor, id string, edit func(*Plan) error) (Plan, error) {
	return updateIn(s, by, id, inTask(id, planFile), edit)
}

func (s *Store) UpdateDesign(by Actor, id string, edit func(*Design) error) (Design, error) {
	return updateIn(s, by, id, inTask(id, designFile), edit)
}

func (s *Store) UpdateProgress(by Actor, id string, edit func(*TaskProgress) error) (TaskProgress, error) {
	return updateIn(s, by, id, inTask(id, progressFile), edit)
}

func (s *Store) UpdateVerification(by Actor, id string, edit func(*Verification) error) (Verification, error) {
	return updateIn(s, by, id, inTask(id, verificationFile), edit)
}

func (s *Store) UpdateFilesToCommit(by Actor, id, step string, edit func(*FilesToCommit) error) (FilesToCommit, error) {
	if err := checkStep(step); err != nil {
		return FilesToCommit{}, err
	}
	return updateIn(s, by, id, inStep(id, step, commitFile), edit)
}

// AddReview writes a step's next review, and returns it with its number.
func (s *Store) AddReview(by Actor, id, step string, review StepReview) (added StepReview, err error) {
	err = s.changing(by, func(c *change) error {
		if err := cmp.Or(c.checkTask(id), checkStep(step)); err != nil {
			return err
		}
		review.Stamp, review.Number, review.At = Stamp{}, slices.Max(append(c.reviewNumbers(id, step), 0))+1, now()
		added, err = update(c, inStep(id, step, reviewName(review.Number)), replaceWith(review))
		return err
	})
	return added, err
}

// Reviews returns a step's valid reviews, oldest first, also along with the first fault.
func (s *Store) Reviews(id, step string) ([]StepReview, error) {
	if err := cmp.Or(s.checkTask(id), checkStep(step)); err != nil {
		return nil, err
	}
	reviews, faults := s.reviews(id, step)
	if len(faults) > 0 {
		return reviews, &faults[0]
	}
	return reviews, nil
}

func (s *Store) reviews(id, step string) (reviews []StepReview, faults []KnowledgeFault) {
	reviews = []StepReview{}
	for _, number := range s.reviewNumbers(id, step) {
		review, _, fault := load[StepReview](s, inStep(id, step, reviewName(number)))
		if faults = withFault(faults, fault); fault == nil {
			review.Number = number
			reviews = append(reviews, review)
		}
	}
	return reviews, faults
}
