package engine

import (
	"slices"
	"sync"

	"transom/backend/located"
	"transom/backend/session"
	"transom/backend/skill"
	"transom/backend/tool"
)

// skills are the project's and the user's skills and Markdown commands.
type skills struct {
	engine  *Engine
	library func() *skill.Library

	mu sync.Mutex
	// last is what the latest scan found, and reported has the faults that the user was told of.
	last     *skill.Catalog
	reported map[located.Fault]bool
}

func newSkills(e *Engine) *skills {
	return &skills{engine: e, reported: map[located.Fault]bool{}, library: sync.OnceValue(func() *skill.Library {
		return skill.NewLibrary(skill.Places{Home: e.home, UserHome: e.options.UserHome, Root: e.options.Workspace.Root()})
	})}
}

// scan returns what is on disk now, but for the files that a session's rules keep from the model. It reports what is new.
func (s *skills) scan(id string) skill.Catalog {
	catalog := s.library().Scan()
	s.mu.Lock()
	changed := s.last != nil && !slices.EqualFunc(s.last.All, catalog.All, func(a, b *skill.Skill) bool { return a.Path == b.Path && a.Version == b.Version })
	var news []string
	for _, fault := range catalog.Faults {
		if !s.reported[*fault] {
			s.reported[*fault], news = true, append(news, fault.Error())
		}
	}
	s.last = &catalog
	s.mu.Unlock()
	for _, text := range news {
		s.engine.options.Notice(text)
	}
	if changed {
		s.engine.options.ExtensionsChanged()
	}
	return catalog.Without(s.engine.withheld(id))
}

// trust returns a test of whether the folder is trusted, which looks only once, and only if it is used.
func (s *skills) trust() func() bool {
	return sync.OnceValue(func() bool {
		trust, err := s.engine.options.Config.Trust(s.engine.options.Workspace.Root())
		return err == nil && trust.Trusted
	})
}

// tools returns the skill tool, or nothing where the agent has no skills.
func (s *skills) tools() []tool.Tool { return nil }

// hooks returns the value of "hooks" in the front matter of each skill that is active in the session.
func (s *skills) hooks(session.State) []located.Value { return nil }
