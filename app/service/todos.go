package service

import "transom/backend/todo"

// ChangeTodos adds, changes or removes items of a session's task list: all of them, or none.
func (s *Agent) ChangeTodos(session string, changes []todo.ItemChange) error {
	return s.app.do(func(p *openProject) error { return p.engine.Of(session).ChangeTodos(session, changes) })
}
