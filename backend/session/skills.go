package session

import (
	"slices"

	"transom/backend/event"
)

// ActiveSkill is a skill whose terms hold. Compacted is set once its body may have left the history.
type ActiveSkill struct {
	event.SkillLoaded
	Compacted bool
}

// Skills is the part of the state that skills make. A skill is active until the agent finishes.
// If the run is stopped or fails first, it stays active for Continue, and ends with the user's next message.
type Skills struct {
	ActiveSkills []ActiveSkill
	// DueCommands are the active skills' commands that have not been started.
	DueCommands []string
	// SkillDirs are the folders of the user's skills that this conversation has loaded.
	SkillDirs []string

	// lapsing is set while a new message would end the active skills, and compacting during a run of /compact.
	lapsing, compacting bool
	// trail has the events that all this comes from.
	trail []event.Event
}

func (s *Skills) apply(e event.Event, dir string) {
	switch data := e.Data.(type) {
	case event.SessionStarted:
		if data.Dir != dir { // a fork into another project, which has its own trust
			*s = Skills{}
		}
	case event.Rewound:
		if data.Conversation && len(s.trail) > 0 {
			*s = Skills{trail: append(s.trail, e)}
			for _, current := range event.Current(s.trail) {
				s.take(current.Data)
			}
			s.lapsing = true
		}
	default:
		if s.take(data) {
			s.trail = append(s.trail, e)
		}
	}
}

// take reports whether the payload concerns the skills.
func (s *Skills) take(payload event.Payload) bool {
	concerns := len(s.ActiveSkills) > 0
	switch data := payload.(type) {
	case event.SkillLoaded:
		s.load(data)
		return true
	case event.UserMessage:
		if s.lapsing {
			s.end()
		}
		if data.Expansion != nil {
			s.load(data.Expansion.Skill)
			return true
		}
	case event.SkillCommandsStarted:
		s.DueCommands, s.lapsing = nil, false
	case event.RunStarted:
		s.compacting = data.CompactOnly
	case event.RequestSent:
		concerns, s.lapsing = concerns && s.lapsing, s.lapsing && s.compacting
	case event.RunEnded:
		if s.compacting {
			break
		}
		if s.lapsing = data.Status != event.StatusNeedsInput; data.Status == event.StatusDone {
			s.end()
		}
	case event.HistoryArchived, event.HistorySnipped:
		s.ActiveSkills = slices.Clone(s.ActiveSkills)
		for i := range s.ActiveSkills {
			s.ActiveSkills[i].Compacted = true
		}
	default:
		return false
	}
	return concerns
}

func (s *Skills) end() { s.ActiveSkills, s.DueCommands, s.lapsing = nil, nil, false }

func (s *Skills) load(loaded event.SkillLoaded) {
	earlier := func(active ActiveSkill) bool { return active.Name == loaded.Name }
	if loaded.Withheld != "" && slices.ContainsFunc(s.ActiveSkills, earlier) {
		s.DueCommands = nil // trust was taken back
	}
	s.ActiveSkills = append(without(s.ActiveSkills, earlier), ActiveSkill{SkillLoaded: loaded})
	s.DueCommands = slices.Concat(s.DueCommands, loaded.Commands)
	if loaded.Kind == event.SkillFolder && loaded.Scope == event.SkillOfUser && loaded.Dir != "" && !slices.Contains(s.SkillDirs, loaded.Dir) {
		s.SkillDirs = append(slices.Clip(s.SkillDirs), loaded.Dir)
	}
}
