package permission

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
)

const planningReason = "Plan mode changes nothing: no file is written, and only plain reading commands run, such as ls, cat or grep. Put the change in the plan instead."

// SessionTools touch only an agent's own session, and its prompt counts on them. A kit has them unless it withholds them.
var SessionTools = []string{"update_notebook", "mark_task_end", "compress_history", "history_recall", "report_to_user", "search_tools", "call_tool"}

// Kit limits a sub-agent's tools. An entry is a tool's name, which may have a *, or a rule.
type Kit struct {
	// Only, unless it is empty, has all the tools that there are.
	Only, Never []string
}

// Has reports whether any call of the tool is in the kit.
func (k Kit) Has(tool string) bool {
	if slices.ContainsFunc(naming(k.Never, tool), rule.bare) {
		return false
	}
	if tool == "shell_job" && k.Has(subjectShell) {
		return true
	}
	// A merge brings in the work of a sub-agent that was itself bound by the kit.
	return len(k.Only) == 0 || tool == "worktree_merge" || slices.Contains(SessionTools, tool) || len(naming(k.Only, tool)) > 0
}

// naming returns the entries that concern a tool.
func naming(entries []string, tool string) (rules []rule) {
	effect := event.EffectNone
	switch tool = ruleName(tool); {
	case tool == "file_write" || tool == "file_patch" || tool == "notebook_edit":
		effect = event.EffectWrite
	case slices.Contains(pathTools, tool):
		effect = event.EffectRead
	}
	for _, entry := range entries {
		// A tool that no rule may name can still be listed.
		if r, err := parseRule(Rule{Text: entry}); (err == nil || !strings.Contains(entry, "(")) && r.concerns(tool, effect) {
			rules = append(rules, r)
		}
	}
	return rules
}

// Capped returns the policy of an agent that may have no more than a mode. An empty one caps nothing.
func (p Policy) Capped(mode Mode) Policy {
	if mode == "" || mode == Auto {
		return p
	}
	p.Unasked = mode == ReadOnly && (p.Mode == Auto || p.Unasked)
	if rank(mode) < rank(p.Mode) {
		p.Mode = mode
	}
	return p
}

func rank(mode Mode) int {
	if !slices.Contains(Modes, mode) {
		mode = Ask
	}
	return slices.Index(Modes, mode)
}

// With returns the policy of an agent that has only the tools of a kit.
func (p Policy) With(kit Kit) Policy {
	if len(kit.Only)+len(kit.Never) > 0 {
		p.Kits = append(slices.Clip(p.Kits), kit)
	}
	return p
}

// Delegated returns the policy of a sub-agent: its parent's, within what that one's active skills say of sub-agents.
// Given are the tools with which it reports to Transom.
func (p Policy) Delegated(given []string) Policy {
	for _, terms := range p.Subagents {
		p = p.Capped(Mode(terms.Mode))
		if len(terms.Tools) > 0 {
			p = p.With(Kit{Only: slices.Concat(terms.Tools, given)})
		}
	}
	return p
}

// MayStart says why the active skills keep an agent from being started, if they do.
func (p Policy) MayStart(agent string) error {
	for _, terms := range p.Subagents {
		if terms.Forbidden {
			return fmt.Errorf("an active skill forbids sub-agents, so %s was not started. Do the work yourself", agent)
		}
		if len(terms.Agents) > 0 && !slices.ContainsFunc(terms.Agents, func(name string) bool { return strings.EqualFold(name, agent) }) {
			return fmt.Errorf("an active skill allows only these sub-agents: %s", strings.Join(terms.Agents, ", "))
		}
	}
	return nil
}

// Has reports whether every kit has the tool.
func (p Policy) Has(tool string) bool {
	return !slices.ContainsFunc(p.Kits, func(kit Kit) bool { return !kit.Has(tool) })
}

// barred refuses what no mode, allow rule or hook can open.
func (g *Gate) barred(policy Policy, intent event.Intent) (Verdict, bool) {
	for _, kit := range policy.Kits {
		if !kit.Has(intent.Tool) {
			return verdict(Deny, event.ByMode, fmt.Sprintf("This sub-agent does not have the tool %s.", intent.Tool)), true
		}
		if !g.fits(kit, intent) {
			return verdict(Deny, event.ByMode, fmt.Sprintf("This sub-agent has the tool %s only for other calls than this.", intent.Tool)), true
		}
	}
	changes := intent.Effect != event.EffectNone && intent.Effect != event.EffectRead
	if policy.Planning && changes && g.under(Policy{Mode: ReadOnly, Folders: policy.Folders, Trusted: policy.Trusted}, intent.Tool).judgeEffect(intent).Decision == Deny {
		return verdict(Deny, event.ByMode, planningReason), true
	}
	return Verdict{}, false
}

// fits applies the entries of a kit that have parentheses.
func (g *Gate) fits(kit Kit, intent event.Intent) bool {
	written := func(rules []rule) (texts []Rule) {
		for _, r := range rules {
			texts = append(texts, r.Rule)
		}
		return texts
	}
	if never := written(naming(kit.Never, intent.Tool)); len(never) > 0 && g.under(Policy{Mode: Auto, Deny: never}, intent.Tool).judgeCall(intent).By == event.ByRule {
		return false
	}
	only := naming(kit.Only, intent.Tool)
	if len(only) == 0 || slices.ContainsFunc(only, rule.bare) {
		return true
	}
	if intent.Agent != "" {
		return slices.ContainsFunc(only, func(r rule) bool { return r.namesAgent(intent.Agent) })
	}
	if intent.Effect == event.EffectRead {
		j := g.under(Policy{Deny: written(only)}, intent.Tool)
		return j.restriction(j.deny, intent.Effect, j.placeOf(intent)) != nil
	}
	return g.under(Policy{Mode: Ask, Allow: written(only)}, intent.Tool).judgeEffect(intent).Decision == Allow
}
