// Package todotool lets the model keep the session's task list.
package todotool

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/todo"
	"transom/backend/tool"
)

//go:embed todo_write.md
var description string

// keeper is a session that has a task list.
type keeper interface {
	ChangeTodos(changes []todo.ItemChange, anew bool) (todo.List, error)
}

type writeArgs struct {
	Items   []todo.ItemChange `json:"items"`
	Replace bool              `json:"replace,omitempty" jsonschema:"Drop the present list first"`
}

// Write returns todo_write.
func Write() tool.Tool {
	return tool.Define("todo_write", description, prepare).Deferred("todo", "todos task list checklist track progress steps TodoWrite")
}

func prepare(_ context.Context, session tool.Session, args writeArgs) (tool.Action, error) {
	lists, ok := session.(keeper)
	if !ok {
		return tool.Action{}, errors.New("this session has no task list")
	}
	return tool.Action{
		Intent: event.Intent{Effect: event.EffectNone, Summary: "Update the task list"},
		Run: func(context.Context) (tool.Result, error) {
			list, err := lists.ChangeTodos(args.Items, args.Replace)
			if err != nil {
				return tool.Result{}, fmt.Errorf("%w The list is unchanged", err)
			}
			content := list.Progress()
			if ready := list.Ready(); len(ready) > 0 {
				content += " Ready to begin: " + strings.Join(ready, ", ")
			}
			summary := fmt.Sprintf("Updated the task list: %d of %d done", list.Done(), len(list))
			return tool.Result{Content: content, Display: event.Display{Summary: summary}}, nil
		},
	}, nil
}
