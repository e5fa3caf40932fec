package engine

import (
	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/session"
	"transom/backend/tool"
)

// Knowledge is always that of the folder that the user opened, also for an engine that works in a worktree.
func (e *Engine) Knowledge() *knowledge.Store {
	return knowledge.Open(e.project().options.Workspace, e.home)
}

// relevantKnowledge leaves out what the session's rules keep from the model.
func (e *Engine) relevantKnowledge(id string, query knowledge.Query) knowledge.Selection {
	query.Withheld = e.project().withheld(id)
	return e.Knowledge().Relevant(query)
}

func (e *Engine) knowledgeTools() []tool.Tool { return nil }

func (w *world) knowledgeSection(state session.State, budget compact.Budget) event.Section {
	return event.Section{Name: "knowledge"}
}

func knowledgeCommands() []SlashCommand { return nil }
