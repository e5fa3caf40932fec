package agent

import "transom/backend/todo"

func (s callSession) ChangeTodos(changes []todo.ItemChange, anew bool) (todo.List, error) {
	return s.agent.Log.ChangeTodos(changes, anew, false)
}
