package service

import "transom/backend/event"

// Contests is best of N. All that there is to show of one is in its session's events.
type Contests struct{ app *App }

// Possible fails with the reason why a session can't start one just now.
func (s *Contests) Possible(session string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).MayStartContest(s.app.ctx, session) })
}

// Start gives a request to each entry of a line-up, and returns the contest's id.
func (s *Contests) Start(session, request string, lineUp []event.Contender) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) {
		return p.engine.Of(session).StartContest(s.app.ctx, session, request, lineUp)
	})
}

// Agents lists the agents that an entry may name.
func (s *Contests) Agents(session string) ([]string, error) {
	return withProject(s.app, func(p *openProject) ([]string, error) { return p.engine.Of(session).AgentNames(session), nil })
}

// Resume takes up the entries of the session's latest that did not finish.
func (s *Contests) Resume(session string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).ResumeContest(session) })
}

// Keep brings an entry's changes into the project, and discards the others. Number 0 discards all.
func (s *Contests) Keep(session, contest string, number int) error {
	return s.app.do(func(p *openProject) error {
		_, err := p.engine.Of(session).KeepEntry(s.app.ctx, session, contest, number)
		return err
	})
}
