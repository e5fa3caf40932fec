package sessiontool

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/tool"
)

//go:embed update_notebook.md
var updateNotebookDescription string

type notebookArgs struct {
	Content string `json:"content"`
}

func updateNotebook() tool.Tool {
	return tool.Define("update_notebook", updateNotebookDescription, func(_ context.Context, session tool.Session, args notebookArgs) (tool.Action, error) {
		if most := session.Limits().NotebookBytes; len(args.Content) > most {
			return tool.Action{}, fmt.Errorf("the notebook holds %d bytes at most, and this is %d. It is unchanged; send a shorter one", most, len(args.Content))
		}
		return tool.Action{
			Intent: event.Intent{Effect: event.EffectNone, Summary: "Update the notebook"},
			Run: func(context.Context) (tool.Result, error) {
				err := session.Record(event.NotebookUpdated{Content: strings.TrimSpace(args.Content)})
				return tool.Result{Content: "The notebook is updated.", Display: event.Display{Summary: "Updated the notebook"}}, err
			},
		}, nil
	})
}
