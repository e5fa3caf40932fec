package plantool

import (
	"cmp"
	"context"
	_ "embed"

	"transom/backend/knowledge"
	"transom/backend/tool"
)

//go:embed task_write.md
var taskDescription string

type taskArgs struct {
	Title  string   `json:"title" jsonschema:"A few words; a new task's id is made from them"`
	Intent string   `json:"intent" jsonschema:"What the user wants and why, with their constraints and what is out of scope"`
	Tags   []string `json:"tags,omitempty" jsonschema:"Domains, such as frontend"`
	Task   string   `json:"task,omitempty" jsonschema:"The id of a task to change; leave it out for a new one"`
}

func (h Host) taskWrite() tool.Tool {
	return tool.Define("task_write", taskDescription, func(_ context.Context, session tool.Session, args taskArgs) (_ tool.Action, err error) {
		var before knowledge.TaskDossier
		if args.Task == "" {
			err = h.MayWrite(session.ID(), "")
		} else {
			before, err = h.writable(session, args.Task, taskFile)
		}
		given := knowledge.Task{Title: args.Title, Intent: args.Intent, Tags: args.Tags, Status: knowledge.TaskDraft}
		if err := cmp.Or(err, refused(knowledge.Validate(&given))); err != nil {
			return tool.Action{}, err
		}
		if err := h.CheckLanguage(session.ID(), map[string]string{"title": given.Title, "intent": given.Intent}); err != nil {
			return tool.Action{}, err
		}
		return h.writing(session, "Write the task: "+given.Title, taskFile, before, func(by knowledge.Actor) (string, error) {
			if before.ID == "" {
				created, err := h.Knowledge().CreateTask(by, given)
				return created.ID, err
			}
			_, err := h.Knowledge().UpdateTask(by, before.ID, func(task *knowledge.Task) error {
				task.Title, task.Intent = given.Title, given.Intent
				if args.Tags != nil {
					task.Tags = given.Tags
				}
				return nil
			})
			return before.ID, err
		}), nil
	}).Deferred(Group, "create intent goal feature")
}
