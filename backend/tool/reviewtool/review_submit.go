// Package reviewtool lets a sub-agent that judges work give its verdict.
package reviewtool

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/tool"
)

// Name is the tool's name.
const Name = "review_submit"

//go:embed review_submit.md
var description string

type verdictArgs struct {
	Approved bool     `json:"approved" jsonschema:"True only if nothing must change"`
	Summary  string   `json:"summary,omitempty" jsonschema:"Your verdict in a sentence or two"`
	Findings []string `json:"findings,omitempty" jsonschema:"One for each thing that must change: the file, what is wrong, and what would be right"`
}

// Tool returns review_submit.
func Tool() tool.Tool {
	return tool.Define(Name, description, func(_ context.Context, session tool.Session, args verdictArgs) (tool.Action, error) {
		verdict := event.ReviewSubmitted{
			Approved: args.Approved, Summary: strings.TrimSpace(args.Summary),
			Findings: slices.DeleteFunc(args.Findings, func(finding string) bool { return strings.TrimSpace(finding) == "" }),
		}
		done := "Approved the work"
		if !verdict.Approved {
			if done = "Rejected the work"; verdict.Summary == "" && len(verdict.Findings) == 0 {
				return tool.Action{}, errors.New("a rejection needs findings that say what must change")
			}
		}
		return tool.Action{
			Intent: event.Intent{Effect: event.EffectNone, Summary: "Give a verdict"},
			Run: func(context.Context) (tool.Result, error) {
				return tool.Result{Content: "Recorded. End now, with one short sentence.", Display: event.Display{Summary: done}}, session.Record(verdict)
			},
		}, nil
	}).Deferred("review", "verdict approve reject")
}
