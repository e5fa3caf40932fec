package agent

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/session"
	"transom/backend/tool"
)

// Question is a call that waits for the user's permission.
type Question struct {
	CallID string
	Action tool.Action
	// Amended is what runs if the answer says that the edit was amended. It is set before the answer is given.
	Amended tool.Action
}

// askGate sets the call's ruling, and reports whether it may run.
func (c *call) askGate(ctx context.Context) (allowed bool, err error) {
	verdict := c.judge()
	if verdict.Decision == permission.Confirm {
		return c.askUser(ctx, event.PermissionRequested{CallID: c.ID, Intent: c.action.Intent, Reason: verdict.Reason, Suggested: verdict.Suggested})
	}
	c.ruling = verdict.Ruling
	return verdict.Decision == permission.Allow, nil
}

func (c *call) askUser(ctx context.Context, request event.PermissionRequested) (allowed bool, err error) {
	if c.agent.Unattended {
		return false, cmp.Or(c.agent.Log.Append(request), needsPermission(request))
	}
	question := &Question{CallID: c.ID, Action: c.action}
	defer c.agent.Asking(question)()
	decision, err := session.Await[event.PermissionDecided](ctx, c.agent.Log, c.ID, request)
	if err != nil {
		return false, err
	}
	c.ruling, c.note = event.Ruling{By: event.ByUser, Reason: request.Reason}, decision.Note
	if decision.Amended != "" && question.Amended.Run != nil {
		question.Amended.Intent.Tool = c.action.Intent.Tool
		c.action = question.Amended
	}
	return decision.Allowed, nil
}

func needsPermission(request event.PermissionRequested) error {
	remedy := "Resume the session in a terminal or the window, or with a --permission-mode or an allow rule that lets it through."
	if len(request.Suggested) > 0 {
		remedy = fmt.Sprintf("Resume the session in a terminal or the window, or add %s to permission.allow.", strings.Join(request.Suggested, ", "))
	}
	return &event.Problem{Code: event.ProblemNeedsUser, Cause: fmt.Sprintf("“%s” needs your permission. %s", request.Intent.Summary, request.Reason), Remedy: remedy}
}

// denial tells the model why the call did not run.
func (c *call) denial() string {
	switch {
	case c.ruling.By != event.ByUser:
		return "Denied: " + cmp.Or(c.ruling.Reason, "this call is not allowed.")
	case c.note != "":
		return "Denied: the user refused this call, and says: " + c.note
	}
	return "Denied: the user refused this call."
}
