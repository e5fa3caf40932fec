package engine

import (
	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/tool"
)

func (e *Engine) knowledgeTools() []tool.Tool { return nil }

func (w *world) knowledgeSection(state session.State, budget compact.Budget) event.Section {
	return event.Section{Name: "knowledge"}
}

func knowledgeCommands() []SlashCommand { return nil }
