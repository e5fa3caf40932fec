package plantool

import (
	"context"
	_ "embed"
	"strings"

	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/task"
	"transom/backend/tool"
)

// SubmitName is the tool that only a step's worker has.
const SubmitName = "step_submit"

//go:embed step_submit.md
var submitDescription string

type submitArgs struct {
	Files   []string `json:"files" jsonschema:"Every file of the commit by its exact path; no folders or globs"`
	Message string   `json:"message" jsonschema:"The commit message, in the project's style"`
	Learned []string `json:"learned,omitempty" jsonschema:"Lasting facts about this project that would have saved you time; usually none"`
}

// Submission is a step's list of files once it has been checked. Remark is for the worker.
type Submission struct {
	Files  knowledge.FilesToCommit
	Remark string
	Keep   func() error
}

// Submit returns step_submit.
func Submit(check func(ctx context.Context, worker string, handed knowledge.FilesToCommit) (Submission, error)) tool.Tool {
	return tool.Define(SubmitName, submitDescription, func(ctx context.Context, session tool.Session, args submitArgs) (tool.Action, error) {
		checked, err := check(ctx, session.ID(), knowledge.FilesToCommit{Message: args.Message, Paths: args.Files, Learned: args.Learned})
		if err != nil {
			return tool.Action{}, err
		}
		files := task.Count(len(checked.Files.Paths), "file")
		return tool.Action{Intent: event.Intent{Effect: event.EffectNone, Summary: "Hand in " + files}, Run: func(context.Context) (tool.Result, error) {
			if err := checked.Keep(); err != nil {
				return tool.Result{}, err
			}
			content := strings.TrimSpace(checked.Remark + "\nHanded in " + files + ". The review begins when you end your turn, with a sentence or two.")
			return tool.Result{Content: content, Display: event.Display{Summary: "Handed in " + files}},
				session.Record(event.StepSubmitted{Files: checked.Files.Paths, Message: checked.Files.Message})
		}}, nil
	}).Deferred(Group, "")
}
