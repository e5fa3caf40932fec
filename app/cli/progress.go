package cli

import (
	"fmt"
	"os"
	"strings"
	"time"

	"transom/backend/event"
	"transom/backend/inspect"
	"transom/backend/session"
	"transom/backend/shell"
)

var outcomeMarks = map[event.Outcome]string{event.OutcomeOK: "✓", event.OutcomeFailed: "✗", event.OutcomeDenied: "⊘", event.OutcomeCancelled: "–"}

// progress tells a run in words on the standard error. The standard output gets only the final answer.
type progress struct {
	// live streams replies and output as they come, for a user who is watching.
	live     bool
	streamed bool
	midLine  bool
	// progressed is when a call's progress was last shown.
	progressed time.Time
	// labels are by session, and prefix begins each line while a sub-agent's event is shown.
	labels map[string]label
	prefix string
	// spawns has the calls whose sub-agent's end stands for their result.
	spawns map[string]bool
}

func (p *progress) write(text string) {
	if text != "" {
		fmt.Fprint(os.Stderr, plain(text))
		p.midLine = !strings.HasSuffix(text, "\n")
	}
}

func (p *progress) endLine() {
	if p.midLine {
		p.write("\n")
	}
}

func (p *progress) line(format string, args ...any) {
	p.endLine()
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		p.write(p.prefix + line)
	}
	p.endLine()
}

func (p *progress) delta(delta event.Delta) {
	switch {
	case p.live && delta.Kind == event.DeltaText:
		p.streamed = true
		p.write(delta.Text)
	case p.live && delta.Kind == event.DeltaOutput:
		p.write(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(shell.StripEscapes(delta.Text)))
	case p.live && delta.Kind == event.DeltaProgress && time.Since(p.progressed) >= time.Second:
		p.progressed = time.Now()
		p.line("  … %s", brief(delta.Text))
	}
}

func (p *progress) event(payload event.Payload) {
	switch data := payload.(type) {
	case event.AssistantMessage:
		if !p.live && len(data.Calls) > 0 {
			p.write(data.Text)
		}
		p.endLine()
	case event.RequestFailed:
		p.line("%s Trying again in %.1f s (attempt %d of %d).", data.Problem.Cause, float64(data.DelayMs)/1000, data.Attempt+1, data.MaxAttempts)
	case event.PermissionRequested:
		p.intent(data.Intent)
	case event.ToolStarted:
		p.started(data.Intent)
	case event.SkillLoaded, event.UserMessage, event.HookRan:
		p.extension(data)
	case event.ContestStarted, event.EvaluationStarted, event.Evaluated:
		p.judging(data)
	case event.SetUpStarted, event.WorktreeMerged:
		p.worktreeEvent(data)
	case event.ToolResult:
		p.result(data)
	case event.ModelNoticed:
		p.line("! %s", data.Text)
	case event.FilesChanged:
		for _, left := range data.Uncovered {
			p.line("! This change can't be undone: %s (%s)", oneLine(left.Path), left.Reason)
		}
	case event.HistorySnipped:
		p.compaction(data, data.Saving)
	case event.HistoryArchived:
		p.compaction(data, data.Saving)
	case event.SummaryReceived:
		if data.Problem != nil {
			p.line("✗ Summarise the history. %s", data.Problem.Cause)
		}
	case event.QuestionAsked:
		p.line("? %s", data.Message)
		for i, option := range data.Options {
			p.line("  %d. %s", i+1, oneLine(option))
		}
	default:
		p.plan(data)
	}
}

func (p *progress) compaction(payload event.Payload, saving event.Saving) {
	p.line("· %s → %s tokens: %s", inspect.Short(saving.Before), inspect.Short(saving.After), session.EpochEnd(payload))
}

func (p *progress) intent(intent event.Intent) {
	switch {
	case intent.Escapes:
		p.line("? Run outside the sandbox, in %s: %s", oneLine(intent.Path), intent.Command)
	case intent.Command == "":
		p.line("? %s", oneLine(intent.Summary))
	case intent.Path == ".":
		p.line("? Run: %s", intent.Command)
	default:
		p.line("? Run in %s: %s", oneLine(intent.Path), intent.Command)
	}
	// What the user is asked about is shown whole.
	for _, detail := range []string{intent.Address, intent.Arguments} {
		if detail != "" && !strings.Contains(intent.Summary, detail) {
			p.line("  %s", oneLine(detail))
		}
	}
	if intent.Diff != nil {
		p.line("%s", intent.Diff.Unified)
	}
	for _, part := range intent.Parts {
		if part.Diff != nil {
			p.line("%s", strings.TrimSuffix("── "+describeDiff(*part.Diff)+"\n"+part.Diff.Unified, "\n"))
		}
	}
}

// describeDiff names one file of several.
func describeDiff(diff event.Diff) string {
	switch {
	case diff.From != "":
		return oneLine(diff.From + " → " + diff.Path)
	case diff.Created:
		return oneLine(diff.Path) + " (new)"
	case diff.Deleted:
		return oneLine(diff.Path) + " (deleted)"
	}
	return oneLine(diff.Path)
}

func (p *progress) result(result event.ToolResult) {
	detail := ""
	switch diff, denied := result.Display.Diff, result.Outcome == event.OutcomeDenied; {
	case diff != nil:
		detail = fmt.Sprintf("  +%d −%d", diff.Added, diff.Removed)
	case denied && result.Ruling != nil && result.Ruling.By != event.ByUser:
		detail = ": denied. " + oneLine(result.Ruling.Reason)
	case denied:
		detail = ": denied"
	case result.Display.Blocked:
		detail = ": the sandbox seems to have blocked it"
	case result.Outcome == event.OutcomeFailed && result.Display.ExitCode == nil:
		reason, _, _ := strings.Cut(result.Content, "\n")
		detail = ". " + reason
	}
	p.line("%s %s%s", outcomeMarks[result.Outcome], oneLine(result.Display.Summary), detail)
	for _, diff := range result.Display.Diffs {
		p.line("  %s  +%d −%d", describeDiff(diff), diff.Added, diff.Removed)
	}
	for _, caused := range result.Display.Errors {
		p.line("  ! %s:%d: %s", oneLine(caused.Path), caused.Line, oneLine(caused.Message))
	}
}

func (p *progress) end(ended result) (err error) {
	p.endLine()
	answered := ended.Status == event.StatusDone || ended.Status == event.StatusNeedsInput || ended.Status == event.StatusLimit
	if answered && ended.Text != "" && !p.streamed {
		_, err = fmt.Println(plain(strings.TrimRight(ended.Text, "\n")))
	}
	if ended.Status == event.StatusDone && ended.Usage.InputTokens > 0 {
		p.line("Session %s: %s", ended.Session, describeUsage(ended.Usage))
	} else if ended.Status == event.StatusDone && ended.Session != "" {
		p.line("Session %s", ended.Session)
	}
	return err
}

func cacheWrites(tokens int) string {
	if tokens == 0 {
		return ""
	}
	return fmt.Sprintf(", %d written to the cache", tokens)
}

func describeUsage(usage event.Usage) string {
	text := fmt.Sprintf("%d tokens in (%d%% cached%s), %d out", usage.InputTokens, usage.CachedTokens*100/usage.InputTokens, cacheWrites(usage.CacheWriteTokens), usage.OutputTokens)
	if usage.Cost > 0 {
		text += fmt.Sprintf(", $%.4f", usage.Cost)
	}
	return text
}
