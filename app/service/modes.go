package service

import (
	"transom/backend/engine"
	"transom/backend/event"
)

// Mode returns a session's mode and active task. A blank session has no events, so this is all that tells its mode.
func (s *Tasks) Mode(session string) (engine.SessionMode, error) {
	return withProject(s.app, func(p *openProject) (engine.SessionMode, error) { return p.engine.Of(session).RestoreMode(session) })
}

// SetMode changes the mode and starts nothing. Execute without a task that is ready leads to Work, with a notice.
func (s *Tasks) SetMode(session string, mode event.WorkMode) (engine.SessionMode, error) {
	return withProject(s.app, func(p *openProject) (engine.SessionMode, error) { return p.engine.Of(session).SetMode(session, mode) })
}

// ChooseTask makes a task the active one, or none, and starts nothing.
func (s *Tasks) ChooseTask(session, task string) (engine.SessionMode, error) {
	return withProject(s.app, func(p *openProject) (engine.SessionMode, error) {
		return p.engine.Of(session).ChooseTask(session, task)
	})
}

// Execute starts or resumes a task; "" is the active one. adopt is the user's word that files which are in no commit yet may be committed first.
func (s *Tasks) Execute(session, task string, adopt bool) error {
	start := engine.TaskStart{Task: task, CommitExisting: adopt}
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Execute(session, start) })
}

// Pause ends the run once the step in hand is committed.
func (s *Tasks) Pause(session string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Pause(session) })
}

// Merge merges a task's branch into the user's, and says what it did. If uncommitted work or a conflict is in the way, nothing changes.
func (s *Tasks) Merge(session, task string) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) { return p.engine.Of(session).MergeTask(s.app.ctx, session, task) })
}
