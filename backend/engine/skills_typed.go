package engine

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/prompt"
	"transom/backend/skill"
)

// Commands lists all that can follow a slash just now: the built-in commands, skills, Markdown commands and MCP prompts.
func (e *Engine) Commands() []SlashCommand {
	commands := slices.Clone(SlashCommands)
	for _, s := range e.skills.scan("").Usable() {
		if s.ByUser && !isBuiltIn(s.Name) {
			commands = append(commands, SlashCommand{Name: s.Name, Arguments: s.Hint, Description: s.Description, Kind: s.Kind, Scope: s.Scope})
		}
	}
	for _, p := range e.servers.prompts() {
		commands = append(commands, SlashCommand{Name: p.Command, Arguments: promptUsage(p), Description: p.Description, Kind: event.SkillPrompt, Scope: event.SkillOfServer})
	}
	return commands
}

// composeTyped is compose for a text that may begin with the name of a skill, a Markdown command or an MCP prompt.
func (e *Engine) composeTyped(id, text string) (message event.UserMessage, notices []event.Payload, err error) {
	if message, notices, err = e.compose(id, text); err != nil {
		return message, nil, err
	}
	if word, _ := firstWord(text); strings.HasPrefix(strings.ToLower(word), "/mcp__") {
		err = e.expandPrompt(id, &message)
		return message, notices, err
	}
	more, err := e.expandSkill(id, &message)
	return message, append(notices, more...), err
}

// expandSkill leaves a message as it is unless it calls a skill or a Markdown command.
func (e *Engine) expandSkill(id string, message *event.UserMessage) (notices []event.Payload, err error) {
	word, arguments := firstWord(message.Text)
	name, slashed := strings.CutPrefix(word, "/")
	if !slashed {
		return nil, nil
	}
	chosen := e.skills.scan(id).Find(name)
	switch {
	case chosen == nil:
		return nil, nil
	case chosen.Fault != nil:
		return nil, chosen.Fault
	case !chosen.ByUser:
		return nil, fmt.Errorf("Only the agent loads %s, because %s says user-invocable: false. Ask for it in words.", chosen.Name, chosen.Path)
	}
	expansion, err := chosen.Expand(skill.Call{Arguments: arguments, Session: id, Root: e.options.Workspace.Root(), Withheld: withholding(chosen.SkillLoaded, e.skills.trust())})
	if err != nil {
		return nil, err
	}
	message.Expansion = &expansion
	if expansion.Skill.Withheld != "" && e.options.Unattended {
		e.options.Notice(fmt.Sprintf("The allowed tools, hooks and commands of %s are left out until this folder is trusted.", chosen.Path))
	}
	return e.attachMentioned(id, chosen, message)
}

// attachMentioned adds the files that an expansion names. Only the user's own file is consent to one that is guarded.
// An @ that names nothing is taken for a word, such as @types/node.
func (e *Engine) attachMentioned(id string, chosen *skill.Skill, message *event.UserMessage) (notices []event.Payload, err error) {
	reader, err := e.newMentionReader(id)
	if err != nil {
		return nil, err
	}
	room := reader.budget.Limit / 4
	for _, ref := range e.Mentions(message.Expansion.Text) {
		if ref.Path == "" || !e.exists(ref.Path) || slices.ContainsFunc(message.Mentions, func(m event.Mention) bool { return m.Written == ref.Written }) {
			continue
		}
		read, err := reader.read(ref)
		why := ""
		switch tokens := prompt.MentionTokens(read); {
		case err != nil:
			why = fmt.Sprintf("%s can't be attached: %v.", ref.Written, err)
		case read.Guarded && (chosen.Scope != event.SkillOfUser || !strings.Contains(chosen.Body, ref.Written)):
			why = fmt.Sprintf("%s may hold secrets or is outside the project, so it is sent only if you mention it yourself.", read.Label)
		case tokens > room || len(message.Mentions) >= maxMentions:
			why = fmt.Sprintf("%s was not attached, because the message is full.", read.Label)
		default:
			message.Mentions, room = append(message.Mentions, read), room-tokens
		}
		if why != "" && len(notices) < maxMissingNotices {
			notices = append(notices, event.ModelNoticed{Kind: event.NoticeMention, Text: why})
		}
	}
	return notices, nil
}
