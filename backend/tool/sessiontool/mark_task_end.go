package sessiontool

import (
	"context"
	_ "embed"
	"strings"

	"transom/backend/event"
	"transom/backend/tool"
)

//go:embed mark_task_end.md
var markTaskEndDescription string

type taskEndArgs struct {
	Summary string `json:"summary" jsonschema:"What was done, in one line"`
}

func markTaskEnd() tool.Tool {
	return tool.Define("mark_task_end", markTaskEndDescription, func(_ context.Context, session tool.Session, args taskEndArgs) (tool.Action, error) {
		return tool.Action{
			Intent: event.Intent{Effect: event.EffectNone, Summary: "Mark the end of a task"},
			Run: func(context.Context) (tool.Result, error) {
				err := session.Record(event.TaskEnded{Summary: strings.TrimSpace(args.Summary)})
				return tool.Result{Content: "Marked. If work remains, update your notebook for the next task.", Display: event.Display{Summary: "Marked the end of a task"}}, err
			},
		}, nil
	})
}
