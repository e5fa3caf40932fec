package prompt

import (
	"cmp"
	"encoding/json"
	"slices"

	"transom/backend/event"
	"transom/backend/llm"
)

const skillTool = "skill"

// loadsSkill also looks into call_tool, by which a skill that is newer than the epoch is loaded.
func loadsSkill(call event.ToolCall) bool {
	var inner struct{ Name string }
	return call.Name == skillTool || call.Name == "call_tool" && json.Unmarshal([]byte(call.Arguments), &inner) == nil && inner.Name == skillTool
}

func (p *past) command(callID string) int {
	return slices.IndexFunc(p.commands, func(call event.ToolCall) bool { return call.ID == callID })
}

// recordCommand adds the result of a skill's !`command` as an attachment, since no reply has called it. It reports whether it was one.
func (p *past) recordCommand(eventID int64, step int, result event.ToolResult) bool {
	i := p.command(result.CallID)
	if i < 0 {
		return false
	}
	var arguments struct{ Command string }
	_ = json.Unmarshal([]byte(p.commands[i].Arguments), &arguments) // the output can do without a name
	output := event.Mention{Kind: "command", Label: arguments.Command, Content: cmp.Or(result.Content, noContentText)}
	p.entries = append(p.entries, entry{
		role: llm.RoleUser, group: eventID, step: step + 1,
		block: messageBlock(cmp.Or(result.Display.Summary, skillTool), eventID, "A command's output:"), mentions: []Block{mentionBlock(eventID, output)},
	})
	return true
}
