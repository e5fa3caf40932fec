package hook

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"
	"time"

	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/secret"
	"transom/backend/shell"
	"transom/backend/tool"
)

const (
	maxOutputBytes  = 4000
	maxContextBytes = 10_000
	blockingExit    = 2
)

// Session is where hooks run.
type Session struct {
	Shell                *shell.Runner
	ID, Root, Transcript string
	// Project is the user's folder, if Root is a worktree.
	Project string
	Mode    permission.Mode
}

// ownScript finds a path to the project's hooks that does not begin with the project's variable.
var ownScript = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^/\\]|\.[/\\])\.(claude|transom)\b`) })

// folder is where a command runs. Trust covers the project's scripts, and not their copies in a worktree.
func (in Session) folder(command string) string {
	if in.Project != "" && in.Project != in.Root && ownScript().MatchString(command) {
		return in.Project
	}
	return in.Root
}

var claudeModes = map[permission.Mode]string{
	permission.ReadOnly: "plan", permission.Ask: "default", permission.Edits: "acceptEdits", permission.Auto: "auto",
}

func (j Job) input(in Session) (string, error) {
	fields := map[string]any{
		"hook_event_name": j.Event, "session_id": in.ID, "cwd": in.Root, "transcript_path": in.Transcript, "permission_mode": claudeModes[in.Mode],
	}
	maps.Copy(fields, j.occasion.Fields)
	if call := j.occasion.Call; call != nil {
		maps.Copy(fields, map[string]any{"tool_name": j.view.name, "transom_tool_name": call.Name, "tool_input": j.view.input, "tool_use_id": call.ID})
		if response, given := fields["tool_response"].(map[string]any); given && j.view.input["file_path"] != nil {
			response = maps.Clone(response)
			response["filePath"], fields["tool_response"] = j.view.input["file_path"], response
		}
	}
	text, err := encode(fields)
	return secret.Scrub(text) + "\n", err
}

// Run runs the job's command, and says what came of it.
func (j Job) Run(ctx context.Context, in Session) event.HookRan {
	ran := event.HookRan{Event: string(j.Event), Command: j.Command, File: j.File, Line: j.Line, Outcome: event.HookAnswered}
	if j.occasion.Call != nil {
		ran.CallID = j.occasion.Call.ID
	}
	started := time.Now()
	var answer shell.Answer
	input, err := j.input(in)
	if err == nil {
		project := cmp.Or(in.Project, in.Root)
		variables := []string{"CLAUDE_PROJECT_DIR=" + project, "TRANSOM_PROJECT_DIR=" + project}
		answer, err = in.Shell.RunFilter(ctx, shell.Filter{Line: j.Command, Dir: in.folder(j.Command), Variables: variables, Input: input, Timeout: j.Timeout})
	}
	ran.DurationMs, ran.Output = time.Since(started).Milliseconds(), bounded(answer.Stdout+"\n"+answer.Stderr, maxOutputBytes)
	switch {
	case err != nil:
		j.fail(&ran, event.HookFailed, fmt.Sprintf("It could not be started: %v.", err))
	case answer.State == shell.Stopped:
		ran.Outcome = event.HookCancelled
	case answer.State == shell.TimedOut:
		j.fail(&ran, event.HookTimedOut, fmt.Sprintf("It did not end within %g s.", j.Timeout.Seconds()))
	default:
		ran.ExitCode = &answer.ExitCode
		j.read(answer, &ran)
	}
	j.settle(&ran)
	return ran
}

func (j Job) fail(ran *event.HookRan, outcome event.HookOutcome, reason string) {
	ran.Outcome, ran.Reason, ran.Decision, ran.Context, ran.Arguments = outcome, reason, "", "", ""
	if j.Guards() {
		ran.Decision = event.HookBlocked
	}
}

// settle gives a decision the meaning that it has for the event.
func (j Job) settle(ran *event.HookRan) {
	blocked := ran.Decision == event.HookBlocked
	switch {
	case j.Async:
		ran.Decision, ran.Context, ran.Arguments = "", "", ""
	case blocked && (j.Event == SessionStart || j.Event == SubagentStart):
		ran.Decision, ran.Message = "", cmp.Or(ran.Message, ran.Reason)
	case blocked && (j.Event == Stop || j.Event == SubagentStop):
		ran.Context = "Do not stop yet. " + ran.Reason + "\n" + ran.Context
	case blocked && (j.Event == PostToolUse || j.Event == PostToolUseFailure):
		ran.Context = ran.Reason + "\n" + ran.Context
	case j.Event == PreCompact:
		ran.Context = ""
	}
	for _, text := range []*string{&ran.Context, &ran.Reason, &ran.Message} {
		*text = bounded(*text, maxContextBytes)
	}
}

// bounded hides keys before it cuts, since a part of one would not be found.
func bounded(text string, limit int) string {
	if text = secret.Scrub(strings.TrimSpace(shell.StripEscapes(text))); len(text) <= limit {
		return text
	}
	head, tail := tool.Ends(text, text, limit)
	return fmt.Sprintf("%s\n[… %d bytes cut here …]\n%s", head, len(text)-len(head)-len(tail), tail)
}
