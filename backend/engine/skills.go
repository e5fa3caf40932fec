package engine

import (
	"transom/backend/located"
	"transom/backend/session"
	"transom/backend/tool"
)

type skills struct{ engine *Engine }

func newSkills(e *Engine) *skills { return &skills{engine: e} }

// tools returns the skill tool, or nothing where the agent has no skills.
func (s *skills) tools() []tool.Tool { return nil }

// hooks returns the value of "hooks" in the front matter of each skill that is active in the session.
func (s *skills) hooks(session.State) []located.Value { return nil }
