package knowledge

import (
	"slices"
	"time"
)

// StepState is how far a step has come.
type StepState string

const (
	StepPending    StepState = "pending"
	StepWorking    StepState = "working"
	StepReviewing  StepState = "reviewing"
	StepCommitting StepState = "committing"
	StepDone       StepState = "done"
	StepFailed     StepState = "failed"
	StepSkipped    StepState = "skipped"
)

func (StepState) choices() []string {
	return names(StepPending, StepWorking, StepReviewing, StepCommitting, StepDone, StepFailed, StepSkipped)
}

// TaskProgress is progress.json.
type TaskProgress struct {
	Stamp
	Session    string         `json:"session,omitempty" must:"line" doc:"The session that last carried the task out."`
	Note       string         `json:"note,omitempty" doc:"Why the task is paused."`
	BaseBranch string         `json:"baseBranch,omitempty" must:"line" doc:"The branch that the user was on when it began."`
	Merged     bool           `json:"merged,omitempty" doc:"Whether its commits have been merged into that branch."`
	Steps      []StepProgress `json:"steps" doc:"The steps that have begun."`
}

// StepProgress is what is needed to resume a step.
type StepProgress struct {
	ID         string        `json:"id" must:"given,id" doc:"The step's id in the plan."`
	State      StepState     `json:"state" must:"given" doc:"How far it has come."`
	Round      int           `json:"round" doc:"The round of work and review, from 1."`
	Sessions   []StepSession `json:"sessions" doc:"The sub-agents that worked on it."`
	BaseCommit string        `json:"baseCommit,omitempty" must:"commit" doc:"The commit on which it began."`
	Tree       string        `json:"tree,omitempty" must:"commit" doc:"The git tree that the reviewer approved."`
	Commit     string        `json:"commit,omitempty" must:"commit" doc:"The commit that it made."`
	Files      []string      `json:"files,omitempty" must:"path" doc:"The files in that commit."`
	Rejections int           `json:"rejections,omitempty" doc:"The reviews that sent it back since the user last gave guidance."`
	Feedback   string        `json:"feedback,omitempty" doc:"What the worker must hear next."`
	Guidance   []string      `json:"guidance,omitempty" doc:"What the user told the worker."`
	Learned    []string      `json:"learned,omitempty" doc:"What the worker wants later work to know."`
	Summary    string        `json:"summary,omitempty" doc:"What the worker reported."`
	Note       string        `json:"note,omitempty" doc:"Why it failed or was skipped."`
}

// StepSession is a sub-agent's part in a step.
type StepSession struct {
	Agent   string `json:"agent" must:"given,line" doc:"Such as worker or reviewer."`
	Round   int    `json:"round" doc:"The round in which it ran."`
	Session string `json:"session" must:"given,line" doc:"Its session's id."`
}

// Step returns a step's entry, which it adds as pending if there is none. The pointer holds until the next call.
func (p *TaskProgress) Step(id string) *StepProgress {
	at := slices.IndexFunc(p.Steps, func(step StepProgress) bool { return step.ID == id })
	if at < 0 {
		at, p.Steps = len(p.Steps), append(p.Steps, StepProgress{ID: id, State: StepPending, Sessions: []StepSession{}})
	}
	return &p.Steps[at]
}

// FilesToCommit is a step's files-to-commit.json.
type FilesToCommit struct {
	Stamp
	Message string   `json:"message" must:"given" doc:"The commit's message."`
	Paths   []string `json:"paths" must:"path" doc:"The only files that are committed, from the project's folder. No globs."`
	Learned []string `json:"learned,omitempty" doc:"What the worker wants later work to know."`
}

// StepVerdict is a reviewer's answer.
type StepVerdict string

const (
	ReviewApproved StepVerdict = "approved"
	ReviewRejected StepVerdict = "rejected"
)

func (StepVerdict) choices() []string { return names(ReviewApproved, ReviewRejected) }

// StepReview is a step's review-N.json.
type StepReview struct {
	Stamp
	Number   int           `json:"number" doc:"The N of the file's name."`
	Round    int           `json:"round" doc:"The round whose work it judges."`
	Verdict  StepVerdict   `json:"verdict" must:"given" doc:"Whether the work may be committed."`
	Summary  string        `json:"summary" doc:"The reason, in short."`
	Findings []StepFinding `json:"findings" doc:"What must change."`
	Tree     string        `json:"tree,omitempty" must:"commit" doc:"The git tree that was reviewed."`
	Session  string        `json:"session,omitempty" must:"line" doc:"The reviewer's session."`
	Model    string        `json:"model,omitempty" must:"line" doc:"The reviewer's model."`
	At       time.Time     `json:"at,omitzero" doc:"When it was written."`
}

// StepFinding is one fault that a reviewer found.
type StepFinding struct {
	Text string `json:"text" must:"given" doc:"What is wrong."`
	Path string `json:"path,omitempty" must:"line" doc:"The file that it is in."`
	Line int    `json:"line,omitempty" doc:"The line that it is at."`
}

// InvariantState is what is known of an invariant.
type InvariantState string

const (
	InvariantVerified  InvariantState = "verified"
	InvariantFailing   InvariantState = "failing"
	InvariantUnchecked InvariantState = "unchecked"
)

func (InvariantState) choices() []string {
	return names(InvariantVerified, InvariantFailing, InvariantUnchecked)
}

// Verification is verification.json.
type Verification struct {
	Stamp
	Results []InvariantResult `json:"results" doc:"The last result for each invariant."`
}

// InvariantResult is how an invariant's command ended.
type InvariantResult struct {
	ID         string         `json:"id" must:"given,line" doc:"The invariant's id in the design."`
	State      InvariantState `json:"state" must:"given" doc:"Unchecked if the command did not run to its end."`
	Command    string         `json:"command,omitempty" doc:"The command as it ran."`
	Commit     string         `json:"commit,omitempty" must:"commit" doc:"The commit that it ran on."`
	Dirty      bool           `json:"dirty,omitempty" doc:"Whether there were changes beyond that commit."`
	Code       []string       `json:"code,omitempty" must:"line" doc:"Fingerprints of the files that it ran on, by which a stale result is known."`
	Denied     bool           `json:"denied,omitempty" doc:"Whether the command was not allowed to run."`
	Reason     string         `json:"reason,omitempty" doc:"Why it is unchecked."`
	Output     string         `json:"output,omitempty" doc:"What it printed."`
	DurationMs int64          `json:"durationMs,omitempty" doc:"How long it took."`
	At         time.Time      `json:"at,omitzero" doc:"When it ran."`
}
