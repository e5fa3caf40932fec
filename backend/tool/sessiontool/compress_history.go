package sessiontool

import (
	"context"
	_ "embed"
	"errors"
	"strings"

	"transom/backend/event"
	"transom/backend/tool"
)

//go:embed compress_history.md
var compressHistoryDescription string

// Compressor is a session whose history can be archived. Compress returns its report to the model.
type Compressor interface {
	Compress(ctx context.Context, detailed, brief string, keepFiles []string) (string, error)
}

type compressArgs struct {
	Detailed  string   `json:"detailed" jsonschema:"For you: all that the next task needs from that history and any earlier archive, with exact names"`
	Brief     string   `json:"brief" jsonschema:"For the user: one sentence"`
	KeepFiles []string `json:"keep_files,omitempty" jsonschema:"Files still needed; their current text is kept"`
}

func compressHistory() tool.Tool {
	return tool.Define("compress_history", compressHistoryDescription, func(_ context.Context, session tool.Session, args compressArgs) (tool.Action, error) {
		history, ok := session.(Compressor)
		switch {
		case !ok:
			return tool.Action{}, errors.New("this session's history can't be compressed; go on without")
		case strings.TrimSpace(args.Detailed) == "":
			return tool.Action{}, errors.New("the detailed summary is empty, so history is unchanged; write what the next task needs")
		case strings.HasPrefix(args.Detailed, "[snipped:"):
			return tool.Action{}, errors.New("the detailed summary is only a stub, so history is unchanged; write the summary itself")
		}
		return tool.Action{
			Intent: event.Intent{Effect: event.EffectNone, Summary: "Compress the history"},
			Run: func(ctx context.Context) (tool.Result, error) {
				report, err := history.Compress(ctx, args.Detailed, args.Brief, args.KeepFiles)
				return tool.Result{Content: report, Display: event.Display{Summary: "Compressed the history"}}, err
			},
		}, nil
	})
}
