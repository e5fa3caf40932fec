package service

import "transom/backend/engine"

// PlanRedaction says how often a text occurs in a session and its forks, and where Redact would leave it.
func (s *Agent) PlanRedaction(session, text string) (engine.Redaction, error) {
	return engine.PlanRedaction(s.app.store, session, text)
}

// Redact takes a text out of a session and its forks for good.
func (s *Agent) Redact(session string, request engine.RedactRequest) (engine.Redaction, error) {
	return withProject(s.app, func(p *openProject) (engine.Redaction, error) { return p.engine.Redact(session, request) })
}
