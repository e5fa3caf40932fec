// Package permission decides whether a tool call runs, waits for the user, or is refused.
package permission

import (
	"transom/backend/event"
	"transom/backend/workspace"
)

// Mode says how much the agent may do without asking.
type Mode string

// The modes.
const (
	ReadOnly Mode = "read-only"
	Ask      Mode = "ask"
	Edits    Mode = "edits"
	Auto     Mode = "auto"
)

// Modes lists the modes, strictest first.
var Modes = []Mode{ReadOnly, Ask, Edits, Auto}

// Decision is what happens to a call.
type Decision int

// The decisions. The zero value lets nothing through.
const (
	Deny Decision = iota
	Confirm
	Allow
)

// Verdict is a decision with its ruling, whose reason is for the user and the model alike.
type Verdict struct {
	Decision Decision
	event.Ruling
	// Suggested are the allow rules that would spare the user this question.
	Suggested []string
}

func verdict(decision Decision, by event.Authority, reason string) Verdict {
	return Verdict{Decision: decision, Ruling: event.Ruling{By: by, Reason: reason}}
}

// Gate judges the calls made in one project.
type Gate struct {
	workspace      *workspace.Workspace
	home, spillDir string
}

// NewGate returns the gate for a project. Home holds Transom's own data, and
// spillDir the results that were too large for the model. Both are real paths.
func NewGate(w *workspace.Workspace, home, spillDir string) *Gate {
	// In a project that lies inside home, as the demo's does, the rest of home is outside anyway.
	if within(home, w.Root()) && !within(w.Root(), home) {
		home = ""
	}
	return &Gate{workspace: w, home: home, spillDir: spillDir}
}

// Judge decides on a call from what it would do. An unknown mode counts as Ask.
func (g *Gate) Judge(policy Policy, intent event.Intent) Verdict {
	mode := policy.Mode
	switch intent.Effect {
	case event.EffectNone:
		return verdict(Allow, event.ByNature, "This touches only the session.")
	case event.EffectRead:
		return g.judgeRead(intent)
	case event.EffectWrite:
		return g.judgeWrite(mode, intent)
	case event.EffectRun:
		return g.judgeCommand(mode, intent)
	}
	return verdict(Deny, event.ByMode, "The tool did not say what this call would do.")
}

func (g *Gate) judgeRead(intent event.Intent) Verdict {
	if g.isSpilled(intent.Path) {
		return verdict(Allow, event.ByNature, "This is a result that was too large to show at once.")
	}
	if reason, guarded := g.guardedPath(intent); guarded {
		return verdict(Confirm, event.ByMode, reason)
	}
	return verdict(Allow, event.ByNature, "Reading in the project is always allowed.")
}

func (g *Gate) judgeWrite(mode Mode, intent event.Intent) Verdict {
	reason, guarded := g.guardedPath(intent)
	switch {
	case mode == ReadOnly:
		return verdict(Deny, event.ByMode, "Files cannot be changed in read-only mode.")
	case guarded:
		return verdict(Confirm, event.ByMode, reason)
	case mode == Edits || mode == Auto:
		return verdict(Allow, event.ByMode, "Files in the project may be changed in "+string(mode)+" mode.")
	}
	return verdict(Confirm, event.ByMode, "Changing a file needs approval in ask mode.")
}

func (g *Gate) judgeCommand(mode Mode, intent event.Intent) Verdict {
	switch {
	case g.plainlyReads(intent):
		return verdict(Allow, event.ByNature, "This command only reads in the project.")
	case mode == ReadOnly:
		return verdict(Deny, event.ByMode, "Read-only mode runs only plain reading commands, such as ls, cat or grep on named files in the project.")
	case intent.Outside:
		return verdict(Confirm, event.ByMode, "This command would run in "+intent.Path+", outside the project.")
	case mode == Auto:
		return verdict(Allow, event.ByMode, "Commands may run in auto mode.")
	}
	return verdict(Confirm, event.ByMode, "This command may change things, so it needs approval.")
}

// guardedPath says why a path needs consent in every mode, if it does.
func (g *Gate) guardedPath(intent event.Intent) (reason string, guarded bool) {
	switch {
	case g.IsOwnData(intent.Path):
		return intent.Path + " is part of Transom's own data, which holds keys and other sessions.", true
	case intent.Outside:
		return intent.Path + " is outside the project.", true
	case Sensitive(intent.Path):
		return intent.Path + " may hold secrets or control which programs run.", true
	}
	return "", false
}
