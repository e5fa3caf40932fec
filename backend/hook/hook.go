// Package hook reads and runs the user's commands for the moments of a session, by Claude Code's protocol.
package hook

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// Event names a moment.
type Event string

// The events.
const (
	PreToolUse         Event = "PreToolUse"
	PostToolUse        Event = "PostToolUse"
	PostToolUseFailure Event = "PostToolUseFailure"
	UserPromptSubmit   Event = "UserPromptSubmit"
	SessionStart       Event = "SessionStart"
	PreCompact         Event = "PreCompact"
	Stop               Event = "Stop"
	// These stand for SessionStart and Stop in a sub-agent.
	SubagentStart Event = "SubagentStart"
	SubagentStop  Event = "SubagentStop"
)

var events = []Event{PreToolUse, PostToolUse, PostToolUseFailure, UserPromptSubmit, SessionStart, PreCompact, Stop, SubagentStart, SubagentStop}

func (e Event) aroundCall() bool {
	return e == PreToolUse || e == PostToolUse || e == PostToolUseFailure
}

// Hook is one command, with the place that declares it.
type Hook struct {
	Event   Event
	Matcher string
	// If is a permission rule that a call must fit as well.
	If      string
	Command string
	Timeout time.Duration
	// Async decides nothing, and is not waited for. Once runs one time in a session.
	Async, Once bool
	File        string
	Line        int

	fits func(name string) bool
}

// Guards reports whether the hook stands before a call or a message, which its failure then blocks.
func (h Hook) Guards() bool {
	return !h.Async && (h.Event == PreToolUse || h.Event == UserPromptSubmit)
}

// Occasion is a moment, with what its hooks are told.
type Occasion struct {
	Event Event
	// Subject is what a matcher is held against, unless there is a Call.
	Subject string
	Call    *Call
	Fields  map[string]any
}

// Job is one run of a hook that is due.
type Job struct {
	Hook
	occasion Occasion
	view     view
}

// Jobs returns a job for each hook that fits, or one for each file of a patch.
func Jobs(hooks []Hook, occasion Occasion) (jobs []Job) {
	for _, h := range hooks {
		switch {
		case h.Event != occasion.Event:
		case occasion.Call != nil:
			for _, seen := range occasion.Call.viewsFor(h) {
				jobs = append(jobs, Job{h, occasion, seen})
			}
		case occasion.Subject == "" || h.fits(occasion.Subject):
			jobs = append(jobs, Job{Hook: h, occasion: occasion})
		}
	}
	return jobs
}

// Distinct drops the jobs that would give the same command the same input again.
func Distinct(jobs []Job) (distinct []Job) {
	for _, job := range jobs {
		if !slices.ContainsFunc(distinct, func(kept Job) bool {
			return kept.Command == job.Command && kept.Async == job.Async && kept.view.part == job.view.part
		}) {
			distinct = append(distinct, job)
		}
	}
	return distinct
}

// parseMatcher takes a list of names, or else a regular expression.
func parseMatcher(matcher string) (func(string) bool, error) {
	const plain = "abcdefghijklmnopqrstuvwxyz0123456789_-|, "
	switch {
	case matcher == "" || matcher == "*":
		return func(string) bool { return true }, nil
	case strings.Trim(strings.ToLower(matcher), plain) == "":
		names := strings.FieldsFunc(strings.ToLower(matcher), func(r rune) bool { return strings.ContainsRune("|, ", r) })
		return func(name string) bool { return slices.Contains(names, strings.ToLower(name)) }, nil
	}
	pattern, err := regexp.Compile(matcher)
	if err != nil {
		return nil, err
	}
	return pattern.MatchString, nil
}
