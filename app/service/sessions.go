package service

import (
	"time"

	"transom/backend/engine"
	"transom/backend/store"
	"transom/backend/undo"
)

// searchPatience is how long a search waits for the index to catch up.
const searchPatience = 300 * time.Millisecond

// Sessions manages the open project's sessions, which Agent.Sessions lists. Each change made here is followed by a
// "sessions" push. A session's state changes with its run_*, permission_* and question_* events, which come as "event"
// pushes for every session that runs here; other processes send none. Window state whose key ends in "." and a
// session's id is deleted with that session.
type Sessions struct{ app *App }

// TakeRequested returns, once, the session that the window was started on, or else "". It outranks the one shown last.
func (s *Sessions) TakeRequested() string {
	if id := s.app.requested.Swap(nil); id != nil {
		return *id
	}
	return ""
}

// Search finds sessions outside the trash by their titles and text, the best first. Any characters are plain text.
func (s *Sessions) Search(query string) (engine.SessionSearch, error) {
	return withProject(s.app, func(p *openProject) (engine.SessionSearch, error) {
		return p.engine.SearchSessions(s.app.ctx, query, searchPatience)
	})
}

// Rename gives a session the user's own title, which nothing else replaces. It takes 1 to 200 characters.
func (s *Sessions) Rename(session, title string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Rename(session, title) })
}

// Pin keeps a session from expiring, or lets it again.
func (s *Sessions) Pin(session string, pinned bool) error {
	return s.app.do(func(p *openProject) error { return p.engine.Pin(session, pinned) })
}

// Fork returns the id of a new, idle session that shares the past through the end of a step, or all of it for 0.
// The origin may be running. No file changes.
func (s *Sessions) Fork(session string, step int) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) {
		origin, err := s.app.store.FindSession(session)
		if err != nil {
			return "", err
		}
		return p.engine.ForkAt(origin, step)
	})
}

// EditMessage rewinds a session that is not running to before a message, and runs from there with the new text.
// Undo.PlanRewind with `message` previews it, and Undo.Rewind with `undoes` set to the result's eventId takes it back.
func (s *Sessions) EditMessage(session string, edit engine.MessageEdit) (undo.RewindPlan, error) {
	return withProject(s.app, func(p *openProject) (undo.RewindPlan, error) {
		return p.engine.Of(session).EditMessage(s.app.ctx, session, edit)
	})
}

// Delete moves a session that is not running to the trash, where it takes no messages. Its forks stay.
func (s *Sessions) Delete(session string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).Delete(session) })
}

// Trash lists the project's sessions in the trash, the latest to get there first.
func (s *Sessions) Trash() ([]store.SessionInfo, error) {
	return withProject(s.app, func(p *openProject) ([]store.SessionInfo, error) { return s.app.store.Trash(p.workspace.Root()) })
}

// Restore takes a session out of the trash.
func (s *Sessions) Restore(session string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Restore(session) })
}

// Purge deletes sessions of the trash for good; all of its ids empty it. It may take seconds.
func (s *Sessions) Purge(sessions []string) error {
	return s.app.do(func(p *openProject) error { return p.engine.Purge(s.app.ctx, sessions...) })
}

// Tidy moves the sessions that outlived sessions.retentionDays to the trash, except the one shown, and returns them for
// the page to tell the user; some may be of other projects (see dir). In the background it then deletes what has been in
// the trash too long, and catches up the search index. Call it once a project is shown, when that setting changes, and hourly.
func (s *Sessions) Tidy(shown string) ([]store.SessionInfo, error) {
	return withProject(s.app, func(p *openProject) ([]store.SessionInfo, error) {
		defer p.engine.TidyInBackground()
		return p.engine.Expire(shown)
	})
}
