package service

import "transom/backend/undo"

// Undo is what the sessions did to the files, and the ways back.
type Undo struct{ app *App }

// PlanRewind shows what Rewind would do.
func (s *Undo) PlanRewind(session string, request undo.RewindRequest) (undo.RewindPlan, error) {
	return withProject(s.app, func(p *openProject) (undo.RewindPlan, error) {
		return p.engine.Of(session).PlanRewind(s.app.ctx, session, request)
	})
}

// Rewind takes a session that is not running back, and returns what it did.
func (s *Undo) Rewind(session string, request undo.RewindRequest) (undo.RewindPlan, error) {
	return withProject(s.app, func(p *openProject) (undo.RewindPlan, error) {
		return p.engine.Of(session).Rewind(s.app.ctx, session, request)
	})
}

// Review lists the files that differ by the session's doing.
func (s *Undo) Review(session string) (undo.Review, error) {
	return withProject(s.app, func(p *openProject) (undo.Review, error) { return p.engine.Of(session).Review(s.app.ctx, session) })
}

// ReviewFile returns both sides of one of them, with its hunks.
func (s *Undo) ReviewFile(session, path string) (undo.FileReview, error) {
	return withProject(s.app, func(p *openProject) (undo.FileReview, error) { return p.engine.Of(session).ReviewFile(session, path) })
}

// Settle keeps or undoes hunks or files, also during a run.
func (s *Undo) Settle(session string, request undo.ReviewRequest) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).SettleReview(session, request) })
}

// Blame returns the lines of a file, as it is saved, that any session of the project wrote.
func (s *Undo) Blame(path string) ([]undo.BlameSpan, error) {
	return withProject(s.app, func(p *openProject) ([]undo.BlameSpan, error) { return p.engine.Blame(path) })
}

// Audit lists a session's changes and refusals, oldest first, with who decided on each.
func (s *Undo) Audit(session string) ([]undo.AuditEntry, error) {
	return withProject(s.app, func(p *openProject) ([]undo.AuditEntry, error) { return p.engine.Of(session).Audit(session) })
}
