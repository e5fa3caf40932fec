package prompt

import (
	"slices"
	"strings"

	"transom/backend/event"
	"transom/backend/llm"
)

// recordHook keeps what a hook tells the model. That of a call waits in the place of its result, and joins it.
func (p *past) recordHook(eventID int64, step int, ran event.HookRan) {
	if ran.Context == "" {
		return
	}
	text := tagged("hook", "", "From a "+ran.Event+" hook, a script that the user set up:\n"+ran.Context)
	if ran.CallID == "" || p.command(ran.CallID) >= 0 {
		p.entries = append(p.entries, entry{role: llm.RoleUser, group: eventID, step: step + 1, block: messageBlock(ran.Event+" hook", eventID, text)})
		return
	}
	for i := len(p.entries) - 1; i >= 0 && p.entries[i].role == llm.RoleTool; i-- {
		if place := &p.entries[i]; place.call.ID == ran.CallID {
			place.hooked = append(place.hooked, text)
		}
	}
}

func (e *entry) withHooks(content string) string {
	return strings.Join(slices.Concat([]string{content}, e.hooked), paragraphBreak)
}
