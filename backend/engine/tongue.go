package engine

import (
	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/session"
)

func (e *Engine) languageGuard(active *run) agent.Overseer { return nil }

func (w *world) languageSection(values *config.Values, state session.State) event.Section {
	return event.Section{Name: "language"}
}

// checkLanguage is for a tool's Prepare. Its error tells the model which of the texts, named by field, to write again.
func (e *Engine) checkLanguage(id string, forUser, forModels map[string]string) error { return nil }
