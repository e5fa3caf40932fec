package undo

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"transom/backend/checkpoint"
	"transom/backend/event"
)

// How many files a notice names, and how many folders the notes do.
const (
	maxNamedFiles   = 30
	maxNamedFolders = 5
)

var changesRepository = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\bgit\b[^;&|\n]*\s(add|am|branch|checkout|cherry-pick|commit|init|merge|mv|pull|push|rebase|reset|revert|rm|stash|switch|tag)\b`)
})

// explain returns a sentence on the move's doubt or merge.
func (m *move) explain() string {
	switch {
	case m.note != "":
		return m.note
	case m.doubt == Uncertain:
		return "It changed while the agent was at work, but someone else may have changed it."
	case m.doubt == Conflict && m.now.Kind == checkpoint.Absent:
		return "Someone else has deleted it since."
	case m.doubt == Conflict && m.want.Kind == checkpoint.Absent:
		return "Someone else has changed it since. Removing it takes their changes too."
	case m.doubt == Conflict:
		return "Someone else has changed the same part of it. Going back takes their changes out too."
	case m.merged:
		return "Changes by others are kept in it."
	}
	return ""
}

// notes say what stays although it came after the point of the rewind.
func (r *rewind) notes() []string {
	notes := []string{}
	if !r.event.Files {
		if len(r.moves) > 0 {
			notes = append(notes, "The files stay as they are, and the agent is told which of them have changed since.")
		}
		return notes
	}
	for _, m := range r.moves {
		if m.doubt == Blocked && !m.isListed() && m.want.Kind == checkpoint.Absent && len(notes) < maxNamedFolders {
			notes = append(notes, m.note)
		}
	}
	if r.ran((*call).mayChangeRepository) {
		notes = append(notes, "What the session did in git stays: commits, branches and staged changes are not rewound.")
	}
	if r.ran(func(c *call) bool { return c.intent.Effect == event.EffectNetwork || c.actsOnServer() }) {
		notes = append(notes, "What the session sent to other services stays.")
	}
	if r.ran(func(c *call) bool { return c.mayChangeAnything() && c.ruling == nil }) {
		notes = append(notes, "Some commands ran before Transom took checkpoints, so what they changed stays.")
	} else if r.ran(func(c *call) bool { return c.mayChangeAnything() && c.intent.Command != "" && !c.intent.Sandboxed }) {
		notes = append(notes, "Commands ran without a sandbox. Whatever they changed outside the project stays.")
	}
	if r.HasJob(r.history.session) {
		notes = append(notes, "A background job of this session is still running, and may change files again.")
	}
	return notes
}

// ran reports whether any call that is rewound passes the test.
func (r *rewind) ran(test func(*call) bool) bool {
	return slices.ContainsFunc(r.history.calls, func(c *call) bool { return c.eventID >= r.since && c.started && test(c) })
}

// uncovered names what the calls are known to have changed without a checkpoint, and then what else a command may have.
func (r *rewind) uncovered(ctx context.Context) []event.Uncovered {
	all := r.history.uncovered(r.since)
	if !r.ran((*call).mayChangeAnything) {
		return all
	}
	others, _ := r.Uncovered(ctx) // a scan that fails must not stand in the way back
	for _, other := range others {
		if !slices.ContainsFunc(all, func(known event.Uncovered) bool { return known.Path == other.Path }) {
			all = append(all, other)
		}
	}
	return all
}

func (c *call) mayChangeRepository() bool {
	harmless := c.intent.Effect == event.EffectRead || c.ruling != nil && c.ruling.By == event.ByNature
	return !harmless && (strings.HasPrefix(c.intent.Tool, "git_") || changesRepository().MatchString(c.intent.Command))
}

// notice tells the agent where the files differ from what its conversation says.
func (r *rewind) notice() string {
	undone, left := listed(r.moves, true), listed(r.moves, false)
	switch {
	case !r.event.Conversation && r.event.Undoes != 0:
		return nameFiles("The user took back an earlier rewind, so these files are again as they were before it:", undone)
	case !r.event.Conversation:
		return nameFiles("The user rewound these files to an earlier point of this session, which undid the changes made since. Don't redo them unless asked, and read a file again before you edit it:", undone)
	case !r.event.Files:
		left = append(left, undone...)
	}
	left = append(left, r.reviewed...)
	slices.Sort(left)
	return nameFiles("The user rewound the conversation to this point, but these files are not as they were then. Read a file again before you rely on it:", slices.Compact(left))
}

// nameFiles returns nothing if there are no paths.
func nameFiles(opening string, paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	lines := []string{opening}
	for _, name := range paths[:min(len(paths), maxNamedFiles)] {
		lines = append(lines, "- "+strings.ReplaceAll(name, "\n", `\n`))
	}
	if len(paths) > maxNamedFiles {
		lines = append(lines, fmt.Sprintf("- and %d more", len(paths)-maxNamedFiles))
	}
	return strings.Join(lines, "\n")
}

func count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

func sentence(err error) string {
	return "It can't be changed: " + strings.TrimSuffix(err.Error(), ".") + "."
}
