package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	maxToldErrors     = 10
	maxToldErrorBytes = 300
)

// Checker knows the errors in the project's code. It never fails, and waits only briefly.
type Checker interface {
	// Watch is called before a call runs. Its result is called afterwards, and returns the errors that a write caused.
	Watch(ctx context.Context, intent event.Intent, rules Rules) func() []event.CodeError
	// Changed is told what a command did to the files.
	Changed(event.ChangeSet)
}

// tellErrors adds the errors that a call caused to its result, as far as the model may read their files.
func (c *call) tellErrors(result *event.ToolResult, caused []event.CodeError) {
	readable := map[string]bool{}
	caused = slices.DeleteFunc(caused, func(e event.CodeError) bool {
		if _, known := readable[e.Path]; !known {
			readable[e.Path] = c.agent.Gate.MayRead(c.rules.Policy, e.Path)
		}
		return !readable[e.Path]
	})
	if len(caused) == 0 || result.Outcome != event.OutcomeOK {
		return
	}
	lines := []string{strings.TrimRight(result.Content, "\n"), "", "The edit was made. The language server reports new errors after it:"}
	for _, e := range caused[:min(len(caused), maxToldErrors)] {
		e.Message = textfile.Shorten(strings.Join(strings.Fields(e.Message), " "), maxToldErrorBytes)
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", workspace.QuoteName(e.Path), e.Line, e.Column, e.Message))
		result.Display.Errors = append(result.Display.Errors, e)
	}
	if result.Display.MoreErrors = max(len(caused)-maxToldErrors, 0); result.Display.MoreErrors > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more.", result.Display.MoreErrors))
	}
	result.Content = strings.Join(lines, "\n")
}
