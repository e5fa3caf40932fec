package engine

import (
	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/tool"
)

func (e *Engine) todoTools() []tool.Tool { return nil }

func (w *world) todoSection(state session.State, budget compact.Budget) event.Section {
	return event.Section{Name: "todo"}
}
