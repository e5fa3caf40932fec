package engine

import (
	"errors"
	"slices"

	"transom/backend/event"
	"transom/backend/located"
	"transom/backend/permission"
	"transom/backend/session"
	"transom/backend/skill"
)

// skillRun is a running session, with the skills as they were when the run began.
type skillRun struct {
	log     *session.Log
	atStart skill.Catalog
}

// during makes the terms of a session's active skills hold for one run. A project's lapse first, if its trust has.
func (s *skills) during(log *session.Log, run func() error) error {
	trusted := s.trust()
	for _, active := range log.State().ActiveSkills {
		if why := withholding(active.SkillLoaded, trusted); why != "" {
			if err := log.Append(active.Withhold(why)); err != nil {
				return err
			}
		}
	}
	s.running.Store(log.ID(), &skillRun{log, s.atStart(log)})
	defer s.running.Delete(log.ID())
	return run()
}

// atStart gives a sub-agent its parent's skills, or it could run the hooks of one that the parent has just written.
func (s *skills) atStart(log *session.Log) skill.Catalog {
	if role := log.State().Role; role != nil {
		if parent := s.run(role.Parent); parent != nil {
			return parent.atStart
		}
	}
	return s.scan(log.ID())
}

func (s *skills) run(id string) *skillRun {
	stored, _ := s.running.Load(id)
	run, _ := stored.(*skillRun)
	return run
}

func withholding(loaded event.SkillLoaded, trusted func() bool) event.Withholding {
	if loaded.Scope == event.SkillOfProject && loaded.Grants() && !trusted() {
		return event.WithheldUntrusted
	}
	return ""
}

// bind returns a session's policy under its active skills.
func (s *skills) bind(id string, policy permission.Policy) permission.Policy {
	run := s.run(id)
	if run == nil {
		return policy
	}
	state := run.log.State()
	for _, dir := range state.SkillDirs {
		policy = policy.Reading(dir)
	}
	for _, active := range state.ActiveSkills {
		policy = policy.Under(active.SkillTerms)
	}
	return policy
}

// hooks returns the value of "hooks" in the front matter of each skill that is active in the session.
func (s *skills) hooks(state session.State) (hooks []located.Value) {
	for _, active := range state.ActiveSkills {
		if len(active.Hooks) > 0 {
			hooks = append(hooks, skill.Hooks(active.SkillLoaded))
		}
	}
	return hooks
}

// Catalog is for the skill tool.
func (s *skills) Catalog(id string) skill.Catalog { return s.scan(id) }

// Load makes a skill active at the agent's request. The agent may have written a file that is newer than
// the run, so such a one allows and runs nothing, and does not replace the terms that already hold.
func (s *skills) Load(id string, chosen *skill.Skill, arguments string) (body string, err error) {
	run := s.run(id)
	if run == nil {
		return "", errors.New("the run has ended")
	}
	call := skill.Call{Arguments: arguments, Session: id, Root: s.engine.options.Workspace.Root(), Withheld: withholding(chosen.SkillLoaded, s.trust())}
	changed := !slices.ContainsFunc(run.atStart.All, chosen.Same)
	if changed {
		call.Withheld = event.WithheldChanged
	}
	expansion, err := chosen.Expand(call)
	if err != nil || changed && slices.ContainsFunc(run.log.State().ActiveSkills, func(active session.ActiveSkill) bool { return active.Name == chosen.Name }) {
		return expansion.Text, err
	}
	if changed {
		expansion.Skill.Dir = "" // it may be a new link to any folder
	}
	return expansion.Text, run.log.Append(expansion.Skill)
}
