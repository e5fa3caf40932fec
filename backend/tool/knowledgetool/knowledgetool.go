// Package knowledgetool lets the model search the project's knowledge, propose rules and describe components.
package knowledgetool

import (
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/tool"
)

const group = "knowledge"

// Project is what the tools need of the engine.
type Project struct {
	Store  func() *knowledge.Store
	Search func(session string, query knowledge.Query) knowledge.Selection
	// CheckLanguage fails if a text, named by its field, is not in the language for models.
	CheckLanguage func(session string, texts map[string]string) error
	// Guarded reports whether a session's rules or its mode stand against this tool's changing a file.
	Guarded func(session tool.Session, toolName, file string) bool
	// Source says where a session's proposals come from.
	Source func(session string) string
}

// All returns the tools, which are deferred.
func All(p Project) []tool.Tool {
	return []tool.Tool{
		tool.Define("knowledge_search", searchDescription, p.prepareSearch).Parallel().
			Deferred(group, "project rules conventions architecture components earlier tasks decisions learned"),
		tool.Define(proposeName, proposeDescription, p.prepareProposal).Deferred(group, "remember convention guideline"),
		tool.Define(componentName, componentDescription, p.prepareComponent).Deferred(group, "architecture module map describe"),
	}
}

// intent declares a plain note, which changes no code and instructs nobody, unless guarded: then the gate judges it as the write that it is.
func intent(guarded bool, summary string, change event.Diff) event.Intent {
	if guarded {
		return event.Intent{Effect: event.EffectWrite, Summary: summary, Path: change.Path, Diff: &change}
	}
	return event.Intent{Effect: event.EffectNone, Summary: summary}
}
