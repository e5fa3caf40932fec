package event

// SkillLoaded makes a skill active.
type SkillLoaded struct {
	Name string `json:"name"`
}

func (SkillLoaded) Type() Type { return "skill_loaded" }
