package session

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"transom/backend/event"
)

var causes = map[event.Cause]string{
	event.CauseAgent:   "at the agent's request",
	event.CauseUser:    "at your request",
	event.CauseCost:    "because the saving outweighed the cache miss",
	event.CauseWindow:  "to fit the window",
	event.CauseRefusal: "because the provider refused the request as too long",
}

var edits = map[event.Edit]string{
	event.EditPin:     "you pinned a block",
	event.EditDrop:    "you dropped a block",
	event.EditRelease: "you released a block",
	event.EditUndo:    "you undid a compaction",
	event.EditSummary: "you edited the summary",
	event.EditModule:  "you replaced a prompt module",
}

// EpochEnd says in words why an event ends the epoch, or returns "" if it does not.
func EpochEnd(payload event.Payload) string {
	switch data := payload.(type) {
	case event.HistorySnipped:
		return "old results were snipped " + causes[data.Cause]
	case event.HistoryArchived:
		return "history was compressed " + causes[data.Cause]
	case event.ContextEdited:
		return edits[data.Edit]
	case event.SecretRedacted:
		return "you redacted a secret"
	case event.Rewound:
		if data.Conversation {
			return "you rewound the conversation"
		}
	}
	return ""
}

// JoinReasons adds a reason for an epoch's end to those before it.
func JoinReasons(earlier, reason string) string {
	if strings.Contains(earlier, reason) {
		return earlier
	}
	return strings.TrimPrefix(earlier+", and "+reason, ", and ")
}

// Context is the part of the state that decides how the context is managed.
type Context struct {
	// Epoch and Limits are nil before the first request. EpochEnded says why a new epoch is due.
	Epoch      *event.EpochStarted
	EpochEnded string
	Limits     *event.LimitsObserved
	// Modules are the session's own prompt modules.
	Modules map[string]string
	// WorkedDirs are the folders that calls have touched, in order.
	WorkedDirs []string
	// GitCommands counts the commands that may have changed git's state.
	GitCommands int

	// Milestone is the reply that last ended a task, until an archive covers it.
	Milestone int64
	// TaskEndStep is the last step before the current task; it is 0 for the first task.
	TaskEndStep int
	// NotebookAfterMilestone and NewRequest are occasions for a hint, and last until the next request.
	NotebookAfterMilestone bool
	NewRequest             bool
	// Compact is a /compact that has not been carried out.
	Compact *event.CompactionRequested

	// LimitsLapsed is set when Limits were guessed in an earlier run.
	LimitsLapsed bool
	// Compressed is the last reply that called compress_history with success.
	Compressed int64

	LastReply     int64
	LastReplyTime time.Time
	finished      bool
}

func (c *Context) apply(e event.Event, steps int) {
	if reason := EpochEnd(e.Data); reason != "" {
		c.EpochEnded = JoinReasons(c.EpochEnded, reason)
	}
	switch data := e.Data.(type) {
	case event.EpochStarted:
		if c.Epoch, c.EpochEnded = &data, ""; data.Imported {
			c.EpochEnded = "the session was imported"
		}
	case event.LimitsObserved:
		c.Limits, c.LimitsLapsed = &data, false
	case event.RunStarted:
		c.LimitsLapsed = c.Limits != nil && c.Limits.Guessed
	case event.ContextEdited:
		c.applyEdit(data)
	case event.ToolStarted:
		c.applyIntent(data.Intent)
	case event.UserMessage:
		for _, mention := range data.Mentions {
			c.applyIntent(event.Intent{Effect: event.EffectRead, Path: mention.Path, Outside: !filepath.IsLocal(mention.Path)})
		}
		c.applyTaskEvent(data, steps)
	case event.AssistantMessage:
		c.LastReply, c.LastReplyTime = e.ID, e.Time
	case event.Rewound:
		if data.Conversation {
			c.Milestone, c.Compact, c.NotebookAfterMilestone, c.NewRequest, c.finished = 0, nil, false, false, false
		}
	case event.CompactionRequested:
		c.Compact = &data
	default:
		c.applyTaskEvent(data, steps)
	}
}

func (c *Context) applyTaskEvent(payload event.Payload, steps int) {
	switch data := payload.(type) {
	case event.TaskEnded:
		c.Milestone, c.TaskEndStep = c.LastReply, steps
	case event.NotebookUpdated:
		c.NotebookAfterMilestone = c.Milestone != 0 && !data.ByUser
	case event.Nudged:
		// The hint for a new request offers all earlier work, also what came after an old milestone.
		if c.NewRequest && c.Milestone != 0 {
			c.Milestone = c.LastReply
		}
	case event.HistoryArchived:
		if data.Cause == event.CauseAgent {
			c.Compressed = c.LastReply
		}
		if c.NotebookAfterMilestone, c.NewRequest = false, false; data.Cause == event.CauseAgent || data.Through >= c.Milestone {
			c.Milestone = 0
		}
	case event.RunEnded:
		if c.finished = data.Status == event.StatusDone; !c.finished {
			c.Compact = nil
		}
	case event.UserMessage:
		if c.finished {
			c.finished, c.NewRequest, c.TaskEndStep = false, true, steps
		}
	case event.RequestSent:
		if c.NotebookAfterMilestone, c.NewRequest = false, false; data.Summary != nil {
			c.Compact = nil
		}
	}
}

func (c *Context) applyEdit(edit event.ContextEdited) {
	if edit.Edit == event.EditModule {
		modules := map[string]string{}
		maps.Copy(modules, c.Modules)
		modules[edit.Name] = edit.Text
		c.Modules = modules
	}
}

func (c *Context) applyIntent(intent event.Intent) {
	if strings.Contains(intent.Command, "git ") {
		c.GitCommands++
	}
	for _, part := range intent.Parts {
		c.applyIntent(part)
	}
	if intent.Path == "" || intent.Outside {
		return
	}
	// An intent doesn't say whether its path is a folder; a file's name just finds no instructions.
	dir := intent.Path
	if intent.Effect == event.EffectWrite || intent.Effect == event.EffectRead && path.Ext(dir) != "" {
		dir = path.Dir(dir)
	}
	if !slices.Contains(c.WorkedDirs, dir) {
		c.WorkedDirs = append(c.WorkedDirs, dir)
	}
}
