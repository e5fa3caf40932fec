package service

import (
	"transom/backend/config"
	"transom/backend/engine"
)

// Safety is the user's consent to calls, trust in the folder, and the sandbox.
type Safety struct{ app *App }

// Proposal returns both sides of an edit that waits for permission.
func (s *Safety) Proposal(session, callID string) (engine.Proposal, error) {
	return withProject(s.app, func(p *openProject) (engine.Proposal, error) { return p.engine.Of(session).Proposal(session, callID) })
}

// Allow lets a waiting call run: in part, amended, or from now on.
func (s *Safety) Allow(session string, consent engine.Consent) error {
	err := s.app.do(func(p *openProject) error { return p.engine.Of(session).Allow(session, consent) })
	if len(consent.Rules) > 0 {
		s.app.push(Push{Kind: PushSettings})
	}
	return err
}

// Trust says whether the folder is trusted, and what that would let run.
func (s *Safety) Trust() (config.Trust, error) {
	return withProject(s.app, func(p *openProject) (config.Trust, error) { return p.config.Trust(p.workspace.Root()) })
}

// SetTrust answers for the version that Trust returned.
func (s *Safety) SetTrust(version string, trusted bool) error {
	defer s.app.push(Push{Kind: PushSettings})
	return s.app.do(func(p *openProject) error { return p.config.SetTrust(p.workspace.Root(), version, trusted) })
}

// Sandbox says whether a session's commands run in one.
func (s *Safety) Sandbox(session string) (engine.SandboxState, error) {
	return withProject(s.app, func(p *openProject) (engine.SandboxState, error) { return p.engine.Of(session).Sandbox(session) })
}
