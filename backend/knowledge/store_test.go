package knowledge

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/workspace"
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func newStore(t *testing.T) *Store {
	t.Helper()
	return Open(must(workspace.Open(t.TempDir())), t.TempDir())
}

func (s *Store) put(name, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(s.abs(name)), 0o777), os.WriteFile(s.abs(name), []byte(text), 0o666)); err != nil {
		panic(err)
	}
}

func (s *Store) get(name string) string { return string(must(os.ReadFile(s.abs(name)))) }

func (s *Store) swap(name, old, text string) {
	if !strings.Contains(s.get(name), old) {
		panic(name + " lacks " + old)
	}
	s.put(name, strings.Replace(s.get(name), old, text, 1))
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

const greet = "add-a-greeting"

// planned has a draft of two steps.
func planned(t *testing.T) *Store {
	s := newStore(t)
	must(s.CreateTask(Agent("s1"), Task{Title: "Add a greeting", Intent: "Say hello."}))
	must(s.UpdatePlan(Agent("s1"), greet, replaceWith(Plan{Steps: []PlanStep{
		{ID: "test", Title: "Test it", DependsOn: []string{"write"}},
		{ID: "write", Title: "Write it", Criteria: []string{"It greets"}, Paths: []string{"hello/*.go"}},
	}})))
	return s
}

func TestAnApprovalHoldsOnlyForWhatWasApproved(t *testing.T) {
	t.Parallel()
	s := planned(t)
	run := func(task *Task) error { task.Status = TaskRunning; return nil }
	if _, err := s.Approve(Agent("s1"), greet, ""); err == nil {
		t.Error("an agent approved")
	}
	seen := must(s.Dossier(greet)).Digest
	if _, err := s.UpdateTask(Agent("s1"), greet, func(task *Task) error {
		task.Approval = &PlanApproval{Digest: seen}
		return run(task)
	}); !errors.Is(err, ErrNotApproved) {
		t.Errorf("an update gave itself approval: %v", err)
	}
	must(s.UpdateDesign(Agent("s1"), greet, replaceWith(Design{Invariants: []Invariant{{ID: "I1", Text: "It builds", Command: "make"}}})))
	if _, err := s.Approve(User, greet, seen); !errors.Is(err, ErrStale) {
		t.Errorf("a command that the user never saw was approved: %v", err)
	}

	must(s.Approve(User, greet, must(s.Dossier(greet)).Digest))
	s.swap(inTask(greet, planFile), `"steps": [`, "// mine\r\n\"note\": 1, \"steps\":[")
	if err := s.CheckApproved(greet); err != nil {
		t.Errorf("a comment withdrew it: %v", err)
	}
	must(s.UpdatePlan(Agent("s1"), greet, func(plan *Plan) error { plan.Steps[0].Title = "Test more"; return nil }))
	if task := must(s.Task(greet)); task.Status != TaskDraft || task.Approval != nil {
		t.Errorf("after an edit: %+v", task)
	}

	must(s.Approve(User, greet, ""))
	must(s.UpdateTask(Transom("s1"), greet, run))
	s.swap(inTask(greet, designFile), `"make"`, `"make clean"`)
	if d := must(s.Dossier(greet)); d.Approved || d.Task.Status != TaskRunning || !errors.Is(d.Ready(), ErrNotApproved) || !errors.Is(s.CheckApproved(greet), ErrNotApproved) {
		t.Errorf("after a hand edit: %+v", d)
	}
	if task := must(s.Approve(User, greet, "")); task.Status != TaskRunning || s.CheckApproved(greet) != nil {
		t.Errorf("approved again: %+v", task)
	}
}
