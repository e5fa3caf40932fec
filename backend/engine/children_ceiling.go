package engine

import (
	"slices"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/located"
	"transom/backend/permission"
	"transom/backend/session"
)

// forebear is a session on the way from the user's down to a sub-agent's.
type forebear struct {
	id string
	// role is nil for the user's.
	role *event.AgentAssigned
}

// lineage returns the user's session first, and id last.
func (e *Engine) lineage(id string) (line []forebear) {
	// An imported log could name itself as its parent.
	for !slices.ContainsFunc(line, func(seen forebear) bool { return seen.id == id }) {
		role := e.role(id)
		if line = append(line, forebear{id, role}); role == nil {
			break
		}
		id = role.Parent
	}
	slices.Reverse(line)
	return line
}

// kit is the tools of a role. Given are those with which the sub-agent at the end of the line reports to Transom.
func kit(role *event.AgentAssigned, given []string) permission.Kit {
	if len(role.Tools) == 0 {
		return permission.Kit{Never: role.Withheld}
	}
	return permission.Kit{Only: slices.Concat(role.Tools, given), Never: role.Withheld}
}

// reportingTools are had only by a sub-agent that Transom gives them to.
var reportingTools = []string{"review_submit", "step_submit"}

func withoutReporting(role *event.AgentAssigned) permission.Kit {
	return permission.Kit{Never: slices.DeleteFunc(slices.Clone(reportingTools), func(name string) bool { return role != nil && slices.Contains(role.Given, name) })}
}

// ceiling returns the user's policy as it reaches this session. Each step down can only take away, so no child has more than its parent.
func (w *world) ceiling(policy permission.Policy) (permission.Policy, error) {
	line := w.engine.lineage(w.session)
	policy = policy.With(withoutReporting(line[len(line)-1].role))
	policy.Planning = w.engine.project().planning(w.engine.RootSession(w.session))
	if line[len(line)-1].role == nil {
		return w.engine.skills.bind(w.session, policy), nil
	}
	given := line[len(line)-1].role.Given
	for _, each := range line {
		// Checks are the parent's, and only run in the child's folder.
		if each.id == w.session && w.checking {
			break
		}
		if each.role != nil {
			policy = policy.Delegated(given).Capped(permission.Mode(each.role.Mode)).With(kit(each.role, given))
		}
		skills, running, err := w.skillsOf(each.id)
		if err != nil {
			return policy, err
		}
		for _, dir := range skills.SkillDirs {
			policy = policy.Reading(dir)
		}
		for _, active := range skills.ActiveSkills {
			terms := active.SkillTerms
			if each.role != nil || !running {
				terms.Allowed = nil
			}
			policy = policy.Under(terms)
		}
	}
	return policy, nil
}

// skillsOf reads a session that is not running here once in a run.
func (w *world) skillsOf(id string) (skills session.Skills, running bool, err error) {
	if active := w.engine.running(id); active != nil {
		return active.log.State().Skills, true, nil
	}
	known, found := w.idle.Load(id)
	if !found {
		events, err := w.engine.options.Store.Events(id, 0)
		if err != nil {
			return skills, false, err
		}
		known, _ = w.idle.LoadOrStore(id, session.Replay(events).Skills)
	}
	skills, _ = known.(session.Skills)
	return skills, false, nil
}

// running returns a session's run in any of the project's folders, or nil. It takes no lock.
func (e *Engine) running(id string) *run {
	found, _ := e.project().children.running.Load(id)
	active, _ := found.(*run)
	return active
}

// permissionMode is the setting, within the roles on the way down to a session.
func (e *Engine) permissionMode(id string, values *config.Values) permission.Mode {
	policy := permission.Policy{Mode: config.PermissionMode.In(values)}
	for _, each := range e.lineage(id) {
		if each.role != nil {
			policy = policy.Capped(permission.Mode(each.role.Mode))
		}
	}
	return policy.Mode
}

// runsBelow returns the runs of a session's descendants, also those that the user started with a message.
func (e *Engine) runsBelow(id string) (runs []*run) {
	for _, each := range e.project().children.running.Range {
		active, _ := each.(*run)
		if other := active.log.ID(); other != id && slices.ContainsFunc(e.lineage(other), func(above forebear) bool { return above.id == id }) {
			runs = append(runs, active)
		}
	}
	return runs
}

// inheritedHooks are those of the skills that are active above a sub-agent, so that delegating gets past no guard.
func (e *Engine) inheritedHooks(role *event.AgentAssigned) (hooks []located.Value) {
	if role == nil {
		return nil
	}
	for _, each := range e.lineage(role.Parent) {
		if active := e.running(each.id); active != nil {
			hooks = append(hooks, e.skills.hooks(active.log.State())...)
		}
	}
	return hooks
}

// keepRules gives a child the rule files as its parent's run found them, since it must not gain by their loss either.
func (r *run) keepRules(w *world) {
	if r.errand != nil {
		if inherited := r.errand.parent.ruleFiles.Load(); inherited != nil {
			w.ruleFiles = slices.Concat(w.ruleFiles, *inherited)
		}
	}
	r.ruleFiles.CompareAndSwap(nil, new(w.ruleFiles))
}
