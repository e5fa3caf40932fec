// Package permission decides whether a tool call runs, waits for the user, or is refused.
package permission

import (
	"cmp"
	"slices"
	"strings"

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

// The decisions, strictest first. The zero value lets nothing through.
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

func question(reason string, suggested ...string) Verdict {
	return Verdict{Decision: Confirm, Ruling: event.Ruling{By: event.ByMode, Reason: reason}, Suggested: suggested}
}

// Gate judges the calls made in one project.
type Gate struct {
	workspace      *workspace.Workspace
	home, spillDir string
}

// NewGate returns the gate for a project. Home holds Transom's own data, and
// spillDir the results that were too large for the model. Both are real paths.
func NewGate(w *workspace.Workspace, home, spillDir string) *Gate {
	return &Gate{workspace: w, home: home, spillDir: spillDir}
}

// judge is the gate under one policy, for one tool.
type judge struct {
	*Gate
	mode             Mode
	unasked          bool
	tool             string
	allow, ask, deny []rule
	folders, servers []string
	trusted          func() bool
	// inOwnData is set once the user has let a tool into Transom's own data.
	inOwnData bool
	// walked counts the entries that were looked at for recursive searches.
	walked int
}

func (g *Gate) under(policy Policy, tool string) *judge {
	j := &judge{Gate: g, mode: policy.Mode, unasked: policy.Unasked, tool: tool, folders: policy.Folders, servers: policy.Servers, trusted: policy.Trusted}
	parse := func(written []Rule, restricts bool) (rules []rule) {
		for _, each := range written {
			r, err := parseRule(each)
			if err == nil && r.glob != nil {
				g.anchor(r.glob, restricts)
			}
			if err == nil {
				rules = append(rules, r)
			} else if restricts { // only another release can have stored it, and it may be meant for any call
				j.ask = append(j.ask, rule{Rule: each, subject: "*"})
			}
		}
		return rules
	}
	j.allow, j.deny = parse(policy.Allow, false), parse(policy.Deny, true)
	asks := parse(policy.Ask, true)
	j.ask = append(asks, j.ask...)
	return j
}

// Judge decides on a call from what it would do. An unknown mode counts as Ask.
func (g *Gate) Judge(policy Policy, intent event.Intent) Verdict {
	if len(intent.Parts) > 0 {
		return g.judgeParts(policy, intent)
	}
	if intent.Effect == event.EffectRun {
		intent.Tool = cmp.Or(intent.Tool, subjectShell)
	}
	if refusal, barred := g.barred(policy, intent); barred {
		return refusal
	}
	judged := g.under(policy, intent.Tool).judgeCall(intent)
	if len(judged.Suggested) == 0 {
		return judged
	}
	// A suggestion is a promise, so it is tried out.
	policy.Allow = slices.Clip(policy.Allow)
	for _, text := range judged.Suggested {
		policy.Allow = append(policy.Allow, Rule{Text: text})
	}
	invalid := slices.ContainsFunc(judged.Suggested, func(text string) bool { return CheckRule(text, false) != nil })
	if invalid || g.under(policy, intent.Tool).judgeCall(intent).Decision != Allow {
		judged.Suggested = nil
	}
	return judged
}

// judgeParts returns the strictest verdict. A question has the reasons and suggestions of every part that asks.
func (g *Gate) judgeParts(policy Policy, intent event.Intent) (strictest Verdict) {
	var reasons, suggested []string
	spared := true
	for i, part := range intent.Parts {
		part.Tool = intent.Tool
		judged := g.judgePart(policy, part)
		if i == 0 || judged.Decision < strictest.Decision {
			strictest = judged
		}
		if judged.Decision == Confirm {
			reasons, suggested = appendNew(reasons, judged.Reason), appendNew(suggested, judged.Suggested...)
			spared = spared && len(judged.Suggested) > 0
		}
	}
	if strictest.Decision == Confirm {
		if strictest.Reason, strictest.Suggested = strings.Join(reasons, " "), suggested; !spared {
			strictest.Suggested = nil
		}
	}
	return strictest
}

// judgePart spares a granted edit only the question that ask mode puts to every edit. Rules and guarded paths still ask.
func (g *Gate) judgePart(policy Policy, part event.Intent) Verdict {
	judged := g.Judge(policy, part)
	if policy.Mode = Edits; part.Granted && judged.Decision == Confirm && g.Judge(policy, part).Decision == Allow {
		return verdict(Allow, event.ByUser, "The user allowed these edits in the worktree.")
	}
	return judged
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (j *judge) judgeCall(intent event.Intent) Verdict {
	judged := j.judgeEffect(intent)
	namesCall := func(r rule) bool {
		return r.namesAgent(intent.Agent) || r.bare() && (r.namesTool(j.tool) || r.subject == subjectUnsandboxed && intent.Escapes)
	}
	if r := first(j.deny, namesCall); r != nil {
		return r.verdict(Deny, "this call")
	}
	if r := first(j.ask, namesCall); r != nil && judged.Decision != Deny {
		return r.verdict(Confirm, "this call")
	}
	return judged
}

func (j *judge) judgeEffect(intent event.Intent) Verdict {
	switch intent.Effect {
	case event.EffectNone:
		return verdict(Allow, event.ByNature, "This touches only the session.")
	case event.EffectRead, event.EffectWrite:
		judged := j.judgePath(intent.Effect, j.placeOf(intent))
		if restricted, found := j.restrictions(j.planOf(intent)); found && restricted.Decision <= judged.Decision {
			return restricted
		}
		return judged
	case event.EffectRun, event.EffectNetwork:
		return j.judgeCommand(j.planOf(intent))
	case event.EffectFetch:
		return j.judgeFetch(intent)
	case event.EffectCall:
		return j.judgeServerCall(intent)
	}
	return verdict(Deny, event.ByMode, "The tool did not say what this call would do.")
}
