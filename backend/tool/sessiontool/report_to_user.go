package sessiontool

import (
	"context"
	_ "embed"
	"errors"
	"strings"

	"transom/backend/event"
	"transom/backend/tool"
)

const unansweredText = "The user did not answer in time. Go on with your best judgement and say what you assumed. Silence grants no permission."

//go:embed report_to_user.md
var reportToUserDescription string

type reportArgs struct {
	Message string   `json:"message" jsonschema:"The question, with what the user needs to answer it"`
	Options []string `json:"options,omitempty" jsonschema:"Short answers to pick from; the user may write another"`
}

func reportToUser() tool.Tool {
	return tool.Define("report_to_user", reportToUserDescription, func(_ context.Context, session tool.Session, args reportArgs) (tool.Action, error) {
		if strings.TrimSpace(args.Message) == "" {
			return tool.Action{}, errors.New("the message is empty; write the question in it")
		}
		return tool.Action{
			Intent: event.Intent{Effect: event.EffectNone, Summary: "Ask you a question"},
			Run: func(ctx context.Context) (tool.Result, error) {
				answered, err := session.Ask(ctx, args.Message, args.Options)
				if answered.TimedOut {
					return tool.Result{Content: unansweredText, Display: event.Display{Summary: "Went on without an answer"}}, err
				}
				return tool.Result{Content: "The user answered: " + answered.Answer, Display: event.Display{Summary: "Asked you a question"}}, err
			},
		}, nil
	})
}
