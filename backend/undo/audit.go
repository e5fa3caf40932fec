package undo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/store"
)

// Audit lists a session's changes and refusals, oldest first, with who decided on each.
func (p *Project) Audit(session string) ([]AuditEntry, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	h, err := p.history(session)
	if err != nil {
		return nil, err
	}
	return h.audit(p.options.Store)
}

// Audit is Project.Audit from the log alone.
func Audit(db *store.Store, session store.SessionInfo) ([]AuditEntry, error) {
	h := newHistory(session.ID)
	if err := h.catchUp(db, session.Dir); err != nil {
		return nil, err
	}
	return h.audit(db)
}

func (h *history) audit(blobs checkpoint.Blobs) ([]AuditEntry, error) {
	entries, changed := []AuditEntry{}, map[*call][]checkpoint.Change{}
	for _, r := range h.records {
		changes, err := r.load(blobs)
		if err != nil {
			return nil, err
		}
		if r.call != nil {
			changed[r.call] = append(changed[r.call], changes...)
		} else if summary := summarize(r.event.Data); summary != "" {
			entries = append(entries, AuditEntry{
				EventID: r.event.ID, Time: r.event.Time, Step: r.step, Summary: summary, Outcome: event.OutcomeOK,
				Ruling: event.Ruling{By: event.ByUser, Reason: "You did this."}, Files: filesOf(changes),
			})
		}
	}
	for _, c := range h.calls {
		if !c.isAudited() && len(changed[c]) == 0 {
			continue
		}
		entry := AuditEntry{
			EventID: c.eventID, Time: c.time, Step: c.step, CallID: c.id, Tool: c.intent.Tool, Summary: c.intent.Summary, Command: c.intent.Command,
			Address: c.intent.Address, Arguments: c.intent.Arguments,
			Outcome: c.outcome, Ruling: c.decidedBy(), Sandboxed: c.intent.Sandboxed, Files: filesOf(changed[c]),
		}
		if c.decision != nil {
			entry.Amended = c.decision.Amended
			entry.Ruling.Reason = withAnswer(entry.Ruling.Reason, *c.decision)
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b AuditEntry) int { return cmp.Compare(a.EventID, b.EventID) })
	return entries, nil
}

// withAnswer puts what the user said, or the rules that they added, before why they were asked.
func withAnswer(asked string, decision event.PermissionDecided) string {
	if len(decision.Rules) > 0 {
		asked = fmt.Sprintf("You added %s to the %s layer. %s", strings.Join(decision.Rules, ", "), decision.Layer, asked)
	}
	if decision.Note != "" {
		asked = "You said: “" + decision.Note + "” " + asked
	}
	return asked
}

// isAudited reports whether the call was refused, needed the user, could change something, or sent something out.
func (c *call) isAudited() bool {
	acts := slices.Contains([]event.Effect{event.EffectWrite, event.EffectNetwork, event.EffectFetch, event.EffectCall}, c.intent.Effect)
	return c.outcome == event.OutcomeDenied || c.started && (acts || c.decision != nil) || c.mayChangeAnything()
}

// decidedBy also answers for sessions from before rulings were stored.
func (c *call) decidedBy() event.Ruling {
	switch {
	case c.ruling != nil:
		return *c.ruling
	case c.decision != nil:
		return event.Ruling{By: event.ByUser, Reason: "You were asked."}
	}
	return event.Ruling{By: event.ByMode, Reason: "The permission mode decided."}
}

// summarize words what the user did, and is empty for what changes nothing.
func summarize(payload event.Payload) string {
	switch data := payload.(type) {
	case event.Rewound:
		what := "the files and the conversation"
		if !data.Files {
			what = "the conversation"
		} else if !data.Conversation {
			what = "the files"
		}
		if data.Undoes != 0 {
			return "Undo the rewind of " + what
		}
		return fmt.Sprintf("Rewind %s to before step %d", what, data.Step)
	case event.ChangesReviewed:
		what := "all changes"
		if len(data.Hunks) > 0 {
			what = count(len(data.Hunks), "hunk") + " of " + data.Path
		} else if data.Path != "" {
			what = "the changes to " + data.Path
		}
		switch data.Action {
		case event.ReviewUndo:
			return "Undo " + what
		case event.ReviewRedo:
			return "Redo " + what
		}
	}
	return ""
}

// filesOf lists each path once, and folders only if nothing else changed.
func filesOf(changes []checkpoint.Change) []event.ChangedFile {
	hasFiles := slices.ContainsFunc(changes, checkpoint.Change.TouchesFile)
	files, listed := []event.ChangedFile{}, map[string]bool{}
	for _, change := range changes {
		if !listed[change.Path] && change.TouchesFile() == hasFiles {
			files, listed[change.Path] = append(files, event.ChangedFile{Path: change.Path, Kind: change.Kind(), Uncertain: change.Uncertain}), true
		}
	}
	return files
}
