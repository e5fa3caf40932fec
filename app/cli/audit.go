package cli

import (
	"cmp"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/undo"
)

type auditCommand struct {
	Session string `arg:"" help:"The session's id, or its beginning."`
	JSON    bool   `help:"Print a JSON array."`
}

// Run needs no project, so it works when the session's folder is gone.
func (c auditCommand) Run() error { return withSession(c.Session, c.list) }

func (c auditCommand) list(db *store.Store, session store.SessionInfo) error {
	entries, err := undo.Audit(db, session)
	if err != nil {
		return err
	}
	return show(c.JSON, entries, func(text *page) {
		if len(entries) == 0 {
			text.line("This session has changed nothing, and nothing was refused.")
		}
		for _, entry := range entries {
			text.audited(entry)
		}
	})
}

func (p *page) audited(entry undo.AuditEntry) {
	p.line("%s · step %d · %s%s%s", entry.Time.Local().Format(timeLayout), entry.Step, oneLine(entry.Summary),
		mark(entry.Outcome != event.OutcomeOK, string(cmp.Or(entry.Outcome, "running"))), mark(entry.Sandboxed, "sandboxed"))
	p.quote(entry.Command)
	p.line("  %s", oneLine(decision(entry)))
	for _, file := range entry.Files {
		p.line("    %-8s  %s%s", file.Kind, pathCell(file.Path), mark(file.Uncertain, "uncertain"))
	}
}

func decision(entry undo.AuditEntry) string {
	verb, who := "Allowed", "the permission mode"
	if entry.Outcome == event.OutcomeDenied {
		verb = "Refused"
	}
	switch ruling := entry.Ruling; {
	case entry.CallID == "":
		return "Done by you."
	case ruling.By == event.ByRule:
		return verb + " by the rule " + ruling.Rule + " in the " + ruling.Layer + " layer."
	case entry.Amended == event.AmendedHunks:
		who = "you, in part"
	case entry.Amended == event.AmendedText:
		who = "you, with your own text"
	case ruling.By == event.ByUser:
		who = "you"
	case ruling.By == event.ByHook:
		who = "the hook " + oneLine(ruling.Rule)
	case ruling.By == event.ByNature:
		who = "Transom"
	}
	return verb + " by " + who + ". " + entry.Ruling.Reason
}
