package engine

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/compact"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/knowledge"
	"transom/backend/permission"
	"transom/backend/session"
	"transom/backend/tool"
	"transom/backend/tool/knowledgetool"
)

const maxKnowledgeNotices = 3

// Knowledge is always that of the folder that the user opened, also for an engine that works in a worktree.
func (e *Engine) Knowledge() *knowledge.Store { return e.knowledge }

// relevantKnowledge leaves out what the session's rules keep from the model.
func (e *Engine) relevantKnowledge(id string, query knowledge.Query) knowledge.Selection {
	query.Withheld = e.project().withheld(id)
	selection := e.knowledge.Relevant(query)
	faults := e.knowledge.NewFaults()
	for _, fault := range faults[:min(len(faults), maxKnowledgeNotices)] {
		e.project().options.Notice(fmt.Sprintf("This knowledge is left out until it is mended: %s", knowledge.Printable(fault.Error())))
	}
	return selection
}

func (e *Engine) knowledgeTools() []tool.Tool {
	return knowledgetool.All(knowledgetool.Project{
		Store: e.Knowledge, Search: e.relevantKnowledge, Guarded: e.guardsKnowledge, Source: e.knowledgeSource,
		CheckLanguage: func(id string, texts map[string]string) error { return e.checkLanguage(id, nil, texts) },
	})
}

// guardsKnowledge lets a read-only sub-agent take notes if it was given the tool by name, and the user's own session is not read-only.
func (e *Engine) guardsKnowledge(caller tool.Session, name, file string) bool {
	policy := caller.Policy()
	if policy.Mode == permission.ReadOnly {
		role := e.role(caller.ID())
		if role == nil || !slices.Contains(role.Given, name) && !slices.Contains(role.Tools, name) {
			return true
		}
		if values, err := e.project().settings(role.Root); err != nil || config.PermissionMode.In(values) == permission.ReadOnly {
			return true
		}
	}
	rules := permission.Policy{Mode: permission.Auto, Ask: policy.Ask, Deny: policy.Deny}
	return e.project().gate.Judge(rules, event.Intent{Effect: event.EffectWrite, Tool: name, Path: file}).By == event.ByRule
}

func (e *Engine) knowledgeSource(id string) string {
	if role := e.role(id); role != nil {
		id = role.Root
	}
	if log := e.runningLog(id); log != nil {
		switch state := log.State(); {
		case state.Job == event.JobSurvey:
			return "survey"
		case state.Task != "":
			return "task:" + state.Task
		}
	}
	return string(knowledge.ByAgent)
}

// knowledgeSection changes with the user's messages. Between them it only gains the rules for files that the model has come to.
func (w *world) knowledgeSection(state session.State, budget compact.Budget) event.Section {
	section := event.Section{Name: "knowledge"}
	if !w.engine.Knowledge().Exists() {
		return section
	}
	query := knowledge.Query{Text: strings.Join(state.Requests, "\n"), Except: state.Task, MaxBytes: min(budget.NotebookBytes()/2, knowledge.DefaultBytes)}
	if state.Role != nil {
		query.Known = query.Text // a worker's message brings its step's knowledge
	}
	for _, file := range state.Seen {
		query.Touched = append(query.Touched, file.Path)
	}
	section.Text = w.engine.relevantKnowledge(w.session, query).Text
	return section
}
