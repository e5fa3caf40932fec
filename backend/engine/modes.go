package engine

import (
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/tool"
)

func modeCommands() []SlashCommand { return nil }

func (e *Engine) planning(id string) bool { return false }

func (e *Engine) planTools() []tool.Tool { return nil }

func (w *world) modeSection(state session.State) event.Section { return event.Section{Name: "mode"} }
