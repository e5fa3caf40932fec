package event

import (
	"cmp"
	"strings"
)

// HookOutcome says how a hook's command ended.
type HookOutcome string

// The ways a hook can end.
const (
	HookAnswered  HookOutcome = "answered" // it exited with 0 or 2
	HookFailed    HookOutcome = "failed"   // it did not start, was killed, exited otherwise or printed broken JSON
	HookTimedOut  HookOutcome = "timed_out"
	HookCancelled HookOutcome = "cancelled" // the user stopped the run
)

// HookDecision is what a hook asked for, or what its failure means.
type HookDecision string

// The decisions, the weakest first.
const (
	HookAllowed HookDecision = "allow" // the call needs no question
	HookAsked   HookDecision = "ask"   // the user decides on the call
	// HookBlocked refuses a call, a message or a compaction, objects to a result, or keeps the agent from stopping.
	HookBlocked HookDecision = "block"
	HookStopped HookDecision = "stop" // the run ends
)

// HookRan is one run of a hook. Event is Claude Code's name for the occasion, such as PreToolUse.
type HookRan struct {
	Event   string `json:"event"`
	Command string `json:"command"`
	// File and Line are where the hook is declared. File is relative if it lies in the project.
	File string `json:"file"`
	Line int    `json:"line"`
	// CallID is set for a hook around a call. Its event comes before the call's result.
	CallID     string      `json:"callId,omitempty"`
	Outcome    HookOutcome `json:"outcome"`
	ExitCode   *int        `json:"exitCode,omitempty"`
	DurationMs int64       `json:"durationMs"`
	// Output is the start and end of what it printed.
	Output   string       `json:"output,omitempty"`
	Decision HookDecision `json:"decision,omitempty"`
	// Reason goes with the decision, or says what went wrong.
	Reason string `json:"reason,omitempty"`
	// Message is for the user alone, and Context is what the model is told.
	Message string `json:"message,omitempty"`
	Context string `json:"context,omitempty"`
	// Arguments, which is JSON, are those that the hook gave the call in place of the model's.
	Arguments string `json:"arguments,omitempty"`
	// Prompt is the user's message if the hook blocked it, so that the text is not lost.
	Prompt string `json:"prompt,omitempty"`
}

// Summary says in a few words what the hook did.
func (h HookRan) Summary() string {
	var deeds []string
	for _, deed := range []struct {
		done  bool
		words string
	}{
		{h.Outcome == HookFailed, "failed"},
		{h.Outcome == HookTimedOut, "timed out"},
		{h.Outcome == HookCancelled, "was stopped"},
		{h.Arguments != "", "changed the arguments"},
		{h.Decision == HookAllowed, "allowed the call"},
		{h.Decision == HookAsked, "left the call to you"},
		{h.Decision == HookBlocked, cmp.Or(blockWords[h.Event], "objected")},
		{h.Decision == HookStopped, "ended the run"},
		{h.Context != "" && h.Decision != HookBlocked, "added context"},
	} {
		if deed.done {
			deeds = append(deeds, deed.words)
		}
	}
	return h.Event + " hook " + cmp.Or(strings.Join(deeds, " and "), "ran")
}

var blockWords = map[string]string{
	"PreToolUse": "blocked the call", "UserPromptSubmit": "blocked the message", "PreCompact": "blocked the compaction", "Stop": "kept the agent going",
	"SubagentStop": "kept the agent going",
}

func (HookRan) Type() Type { return "hook_ran" }
