package transfer

import "transom/backend/event"

// disarmSkill leaves an imported skill nothing that allows or runs, and no folder to read.
func disarmSkill(payload event.Payload) event.Payload {
	disarmed := func(loaded event.SkillLoaded) event.SkillLoaded {
		loaded.Dir, loaded.FrontMatter, loaded.Subagents = "", "", nil
		return loaded.Withhold(event.WithheldImported)
	}
	var expansion *event.Expansion
	switch data := payload.(type) {
	case event.SkillLoaded:
		return disarmed(data)
	case event.UserMessage:
		expansion = data.Expansion
	case event.MessageQueued:
		expansion = data.Expansion
	}
	if expansion != nil {
		expansion.Skill = disarmed(expansion.Skill)
	}
	return payload
}

// skillEvent tells what skills add to an event.
func (s *story) skillEvent(payload event.Payload) {
	switch data := payload.(type) {
	case event.UserMessage:
		if expansion := data.Expansion; expansion != nil {
			s.fold("call", "What /"+expansion.Skill.Name+" stands for", func() { s.code("", "", expansion.Text) })
		}
	case event.SkillCommandsStarted:
		s.reply(event.AssistantMessage{Calls: data.Calls})
	}
}
