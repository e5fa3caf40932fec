package agent

import (
	"cmp"
	"context"
	"fmt"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/session"
)

// askGate returns why the call may not run, or "" if it may.
func (c *call) askGate(ctx context.Context) (denial string, err error) {
	rules, err := c.agent.World.Rules()
	if err != nil {
		return "", err
	}
	verdict := c.agent.Gate.Judge(rules.Mode, c.action.Intent)
	switch verdict.Decision {
	case permission.Allow:
		return "", nil
	case permission.Confirm:
		return c.askUser(ctx, event.PermissionRequested{CallID: c.ID, Intent: c.action.Intent, Reason: verdict.Reason})
	default:
		return cmp.Or(verdict.Reason, "this call is not allowed."), nil
	}
}

func (c *call) askUser(ctx context.Context, request event.PermissionRequested) (denial string, err error) {
	if c.agent.Unattended {
		return "", cmp.Or(c.agent.Log.Append(request), error(&event.Problem{
			Code:   event.ProblemNeedsUser,
			Cause:  fmt.Sprintf("“%s” needs your permission. %s", request.Intent.Summary, request.Reason),
			Remedy: "Resume the session in a terminal or the window, or with a --permission-mode that allows it.",
		}))
	}
	decision, err := session.Await[event.PermissionDecided](ctx, c.agent.Log, c.ID, request)
	switch {
	case err != nil || decision.Allowed:
		return "", err
	case decision.Note != "":
		return "the user refused this call, and says: " + decision.Note, nil
	}
	return "the user refused this call.", nil
}
