package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"transom/backend/event"
	"transom/backend/undo"
)

type rewindCommand struct {
	Session          string   `arg:"" help:"The session's id, or its beginning."`
	Step             *int     `xor:"where" placeholder:"N" help:"Go back to before request N, counted from 1."`
	Undo             bool     `xor:"where,what" help:"Take back the latest rewind."`
	DryRun           bool     `help:"Only show what would be done."`
	Conversation     bool     `xor:"what" help:"Rewind the conversation too."`
	ConversationOnly bool     `xor:"what" help:"Rewind the conversation, and leave the files."`
	Confirm          []string `sep:"none" placeholder:"PATH" help:"Rewind this file although it is in conflict or of uncertain origin. May be repeated."`
	Force            bool     `help:"Confirm all such files."`
	Diff             bool     `help:"Show each file's diff."`
	JSON             bool     `help:"Print the same as JSON."`
}

func (c rewindCommand) Run() error {
	if c.Step == nil && !c.Undo {
		return usage(errors.New("Say where to go: --step N, or --undo. `transom audit SESSION` shows what each step changed."))
	}
	ctx, stop := interruptions()
	defer stop()
	return inSession(c.Session, func(p project, id string) error {
		request, err := c.request(ctx, p, id)
		if err != nil {
			return err
		}
		rewind := p.Rewind
		if c.DryRun {
			rewind = p.PlanRewind
		}
		plan, err := rewind(ctx, id, request)
		switch {
		case errors.Is(err, context.Canceled):
			return failure{code: exitInterrupted}
		case err != nil && plan.Files == nil:
			return err
		}
		err = errors.Join(err, show(c.JSON, plan, func(text *page) { c.describe(text, id, plan) }))
		if err == nil && !c.DryRun && slices.ContainsFunc(plan.Files, func(file undo.RewindFile) bool { return !file.Applies }) {
			return failure{code: exitNeedsUser}
		}
		return err
	})
}

func (c rewindCommand) request(ctx context.Context, p project, id string) (request undo.RewindRequest, err error) {
	request = undo.RewindRequest{Files: !c.ConversationOnly, Conversation: c.Conversation || c.ConversationOnly, Force: c.Force}
	if c.Undo {
		rewinds, err := p.db.EventsOfType(id, event.Rewound{}.Type())
		if err != nil {
			return request, err
		}
		if len(rewinds) == 0 {
			return request, usage(errors.New("This session has not been rewound, so there is no rewind to undo."))
		}
		request.Undoes = rewinds[len(rewinds)-1].ID
	} else {
		request.Step = *c.Step
	}
	if len(c.Confirm) == 0 {
		return request, nil
	}
	plan, err := p.PlanRewind(ctx, id, request)
	if err != nil {
		return request, err
	}
	for _, given := range c.Confirm {
		name, found := p.find(given, func(name string) bool {
			return slices.ContainsFunc(plan.Files, func(file undo.RewindFile) bool { return file.Path == name })
		})
		if !found {
			return request, usage(fmt.Errorf("This rewind does not touch %s, so nothing was done. --dry-run lists its files.", given))
		}
		request.Confirmed = append(request.Confirmed, name)
	}
	return request, nil
}

func (c rewindCommand) describe(text *page, id string, plan undo.RewindPlan) {
	var applied, doubted int
	for _, file := range plan.Files {
		label := string(file.Action)
		switch {
		case file.Applies:
			applied++
		case file.Doubt != undo.Blocked:
			doubted++
			fallthrough
		default:
			label = string(file.Doubt)
		}
		text.line("%-9s  %s", label, pathCell(file.Path))
		if file.Note != "" {
			text.line("%11s%s", "", oneLine(file.Note))
		}
		if c.Diff && file.Diff != nil {
			text.quote(file.Diff.Unified)
		}
	}
	if len(plan.Files) > 0 {
		text.line("")
	}
	text.line("%s", c.outcome(plan, applied))
	if left := len(plan.Files) - applied; left > 0 {
		text.line("Left alone: %s.", plural(left, "file"))
	}
	if doubted > 0 {
		text.line("To rewind such a file all the same, add --confirm PATH, or --force for all of them.")
	}
	if plan.EventID != 0 {
		text.line("`transom rewind %s --undo` takes this back.", id)
	}
	if plan.Conversation && plan.Message != "" {
		text.line("\nThis message leaves the conversation too:")
		text.quote(plan.Message)
	}
	if len(plan.Notes) > 0 {
		text.line("")
	}
	for _, note := range plan.Notes {
		text.line("%s", oneLine(note))
	}
	text.uncovered(plan.Uncovered)
}

func (c rewindCommand) outcome(plan undo.RewindPlan, files int) string {
	verb, what, where := "Rewound", plural(files, "file"), fmt.Sprint("step ", plan.Step)
	if c.DryRun {
		verb = "Would rewind"
	}
	if c.Undo {
		where = "the latest rewind"
	}
	conversation := "the conversation"
	if plan.Steps > 0 {
		conversation = plural(plan.Steps, "step") + " of the conversation"
	}
	switch {
	case plan.Conversation && files > 0:
		what += " and " + conversation
	case plan.Conversation:
		what = conversation
	case len(plan.Files) == 0:
		return fmt.Sprintf("There is nothing to rewind: none of the session's changes since %s are left.", where)
	}
	return fmt.Sprintf("%s %s to before %s.", verb, what, where)
}
