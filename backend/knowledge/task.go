package knowledge

import "time"

// TaskStatus is where a task stands.
type TaskStatus string

const (
	TaskDraft     TaskStatus = "draft"
	TaskApproved  TaskStatus = "approved"
	TaskRunning   TaskStatus = "running"
	TaskPaused    TaskStatus = "paused"
	TaskDone      TaskStatus = "done"
	TaskCancelled TaskStatus = "cancelled"
)

func (TaskStatus) choices() []string {
	return names(TaskDraft, TaskApproved, TaskRunning, TaskPaused, TaskDone, TaskCancelled)
}

// Task is task.json.
type Task struct {
	Stamp
	ID         string        `json:"id" must:"id" doc:"The name of the task's folder."`
	Title      string        `json:"title" must:"given,line" doc:"What the task is, in one line."`
	Intent     string        `json:"intent" doc:"What the user asked for, and why."`
	Status     TaskStatus    `json:"status" must:"given" doc:"Where the task stands."`
	Tags       []string      `json:"tags" must:"line" doc:"Its domains, by which rules and models are picked."`
	Created    time.Time     `json:"created,omitzero" doc:"When it was first written."`
	Approval   *PlanApproval `json:"approval,omitempty" doc:"What the user approved. It counts only while the digest is that of the files."`
	Branch     string        `json:"branch,omitempty" must:"branch" doc:"The git branch that takes its commits."`
	BaseCommit string        `json:"baseCommit,omitempty" must:"commit" doc:"The commit at which the branch began."`
	Learned    []string      `json:"learned" doc:"What later tasks should know."`
}

// PlanApproval binds the user's approval to the content that they saw.
type PlanApproval struct {
	Digest string    `json:"digest" must:"given,line" doc:"A hash of the title, the intent, the plan and the design."`
	At     time.Time `json:"at,omitzero" doc:"When it was approved."`
}

// Plan is plan.json.
type Plan struct {
	Stamp
	Steps []PlanStep `json:"steps" doc:"The steps, each of which becomes one commit."`
}

// PlanStep is work for one worker and one review.
type PlanStep struct {
	ID          string   `json:"id" must:"given,id" doc:"Unique in the plan, and the name of the step's folder."`
	Title       string   `json:"title" must:"given,line" doc:"What the step does, in one line."`
	Description string   `json:"description" doc:"What the worker needs to know."`
	Criteria    []string `json:"criteria" doc:"What the reviewer holds the diff against."`
	Paths       []string `json:"paths" must:"glob" doc:"The files that it is expected to change, as paths or globs."`
	Tags        []string `json:"tags" must:"line" doc:"Its domains, by which rules and models are picked."`
	DependsOn   []string `json:"dependsOn" must:"id" doc:"The steps that must be done first."`
}

// Design is sdd.json.
type Design struct {
	Stamp
	Design     string           `json:"design" doc:"How the task is solved."`
	Decisions  []DesignDecision `json:"decisions" doc:"The choices that were made."`
	Components []string         `json:"components" must:"line" doc:"The ids of the components that it touches."`
	Invariants []Invariant      `json:"invariants" doc:"What must hold when the task is done."`
}

// DesignDecision is a choice and its reason.
type DesignDecision struct {
	Decision  string `json:"decision" must:"given" doc:"What was chosen."`
	Rationale string `json:"rationale" doc:"Why, and instead of what."`
}

// Invariant is a row of the verification matrix.
type Invariant struct {
	ID      string `json:"id" must:"given,line" doc:"Unique in the design."`
	Text    string `json:"text" must:"given" doc:"What must hold."`
	Command string `json:"command,omitempty" doc:"A shell command that exits with 0 if it holds."`
}
