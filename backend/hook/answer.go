package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"transom/backend/event"
	"transom/backend/shell"
	"transom/backend/textfile"
)

const noReason = "The hook gave no reason."

// verdict is the JSON that a hook may print. Its particulars also count at the top level, where scripts often put them.
type verdict struct {
	Continue                                    *bool
	StopReason, SystemMessage, Decision, Reason string
	particulars
	HookSpecificOutput particulars
}

type particulars struct {
	PermissionDecision, PermissionDecisionReason, AdditionalContext string
	UpdatedInput                                                    map[string]any
}

var decisions = map[string]event.HookDecision{
	"": "", "allow": event.HookAllowed, "approve": event.HookAllowed, "ask": event.HookAsked, "defer": event.HookAsked,
	"deny": event.HookBlocked, "block": event.HookBlocked,
}

// read takes the exit code and the output of a command that has exited.
func (j Job) read(answer shell.Answer, ran *event.HookRan) {
	stdout, stderr := strings.TrimSpace(strings.TrimPrefix(answer.Stdout, "\uFEFF")), strings.TrimSpace(answer.Stderr)
	isContext := j.Event == UserPromptSubmit || j.Event == SessionStart || j.Event == SubagentStart
	// A guard's refusal must not be lost because something was printed before it.
	if last := stdout[strings.LastIndex(stdout, "\n{")+1:]; j.Event == PreToolUse && !strings.HasPrefix(stdout, "{") && json.Valid([]byte(last)) {
		stdout = last
	}
	switch {
	case answer.ExitCode == blockingExit:
		var said verdict
		_ = json.Unmarshal([]byte(stdout), &said) // it blocks whatever it printed
		ran.Decision, ran.Reason = event.HookBlocked, cmp.Or(stderr, said.HookSpecificOutput.PermissionDecisionReason, said.Reason, stdout, noReason)
	case answer.ExitCode != 0:
		lastLine := textfile.Shorten(stderr[strings.LastIndex(stderr, "\n")+1:], 300)
		j.fail(ran, event.HookFailed, fmt.Sprintf("It exited with %d. %s", answer.ExitCode, lastLine))
	case strings.HasPrefix(stdout, "{"):
		if err := j.readVerdict(stdout, ran); err != nil {
			j.fail(ran, event.HookFailed, err.Error())
		}
	case isContext:
		ran.Context = stdout
	}
}

func (j Job) readVerdict(stdout string, ran *event.HookRan) (err error) {
	var said verdict
	decoder := json.NewDecoder(strings.NewReader(stdout))
	decoder.UseNumber()
	if err := decoder.Decode(&said); err != nil {
		return fmt.Errorf("Its JSON can't be read: %s.", strings.TrimPrefix(err.Error(), "json: "))
	}
	if decoder.More() {
		return fmt.Errorf("It printed more after its JSON, from byte %d on.", decoder.InputOffset())
	}
	inner := said.HookSpecificOutput
	word := cmp.Or(inner.PermissionDecision, said.PermissionDecision, said.Decision)
	decision, known := decisions[strings.ToLower(word)]
	if !known {
		return fmt.Errorf("Its decision %.40q is none of allow, ask, deny and block.", word)
	}
	ran.Message, ran.Context = said.SystemMessage, cmp.Or(inner.AdditionalContext, said.AdditionalContext)
	reason := cmp.Or(inner.PermissionDecisionReason, said.PermissionDecisionReason, said.Reason)
	switch {
	case said.Continue != nil && !*said.Continue:
		ran.Decision, ran.Reason = event.HookStopped, cmp.Or(said.StopReason, reason, noReason)
	case decision == event.HookBlocked:
		ran.Decision, ran.Reason = decision, cmp.Or(reason, said.SystemMessage, noReason)
	case j.Event == PreToolUse:
		ran.Decision, ran.Reason = decision, reason
		if inner.UpdatedInput == nil {
			inner.UpdatedInput = said.UpdatedInput
		}
		if inner.UpdatedInput != nil {
			ran.Arguments, err = j.occasion.Call.rewritten(j.view, inner.UpdatedInput)
		}
	}
	return err
}
