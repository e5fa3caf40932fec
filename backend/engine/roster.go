package engine

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"transom/backend/roster"
	"transom/backend/skill"
)

// agentFiles are the definitions of agents, which are read when one is first wanted.
type agentFiles struct {
	once    sync.Once
	library *roster.Library
	// reported has all that the user was told of them.
	reported sync.Map
}

// agentsOnDisk returns the project's agents as they are now, but for the files that a session's rules keep from the model.
func (e *Engine) agentsOnDisk(id string) roster.Roster {
	e = e.project()
	files := &e.skills.agents
	files.once.Do(func() {
		files.library = roster.NewLibrary(skill.Places{Home: e.home, UserHome: e.options.UserHome, Root: e.options.Workspace.Root()})
	})
	return files.library.Roster(sync.OnceValue(func() bool {
		trust, err := e.options.Config.Trust(e.options.Workspace.Root())
		return err == nil && trust.Trusted && !trust.AgentsWait
	}), e.withheld(id))
}

// roster is agentsOnDisk, and tells the user of each new fault.
func (e *Engine) roster(id string) roster.Roster {
	all := e.agentsOnDisk(id)
	for _, fault := range all.Faults() {
		e.tellOfAgents(fault.Error())
	}
	return all
}

func (e *Engine) tellOfAgents(text string) {
	if _, told := e.project().skills.agents.reported.LoadOrStore(text, true); !told {
		e.project().options.Notice(text)
	}
}

// findAgent fails with a sentence that names the agents there are. It tells the user of a file that is passed over for want of trust.
func (e *Engine) findAgent(id, name string) (roster.Agent, error) {
	all := e.roster(id)
	found, err := all.Find(name)
	for _, entry := range all {
		if entry.Untrusted && strings.EqualFold(entry.Name, found.Name) {
			e.tellOfAgents(fmt.Sprintf("%s can't choose a model or replace another agent until you trust the folder with it, in the window or with `transom trust`.", entry.Path))
		}
	}
	return found, err
}

// listAgents returns the agents that can be started, in an order that is stable.
func (e *Engine) listAgents(id string) []roster.Agent { return e.roster(id).Usable() }

// routeModel is written as llm.cheapModel is, and is empty for the parent's model. Paths and tags say what the work is about.
func (e *Engine) routeModel(id string, agent roster.Agent, paths, tags []string) string {
	values, err := e.settings(id)
	if err != nil {
		return "" // the child's first step reports it
	}
	relative := make([]string, len(paths))
	for i, path := range paths {
		relative[i] = path
		if within, err := filepath.Rel(e.options.Workspace.Root(), path); err == nil && filepath.IsAbs(path) {
			relative[i] = within
		}
	}
	return values.Routes().Choose(agent, relative, tags).Model
}
