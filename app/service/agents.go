package service

import "transom/backend/engine"

// Agents is the open project's agents.
type Agents struct{ app *App }

// List reads the agents' files, and routes their models.
func (s *Agents) List() (engine.AgentList, error) {
	return withProject(s.app, func(p *openProject) (engine.AgentList, error) { return p.engine.Agents() })
}

// Create writes a template, or a copy of the built-in agent of that name, among the user's agents or the project's. It returns the path.
func (s *Agents) Create(name string, ofUser bool) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) { return p.engine.CreateAgent(name, ofUser) })
}
