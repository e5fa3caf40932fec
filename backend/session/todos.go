package session

import (
	"transom/backend/event"
	"transom/backend/todo"
)

// Todos is the task list. It goes back when the conversation is rewound.
type Todos struct {
	TodoList todo.List

	// todoTrail has the list's versions, and the rewinds.
	todoTrail []event.Event
}

func (t *Todos) apply(e event.Event) {
	switch data := e.Data.(type) {
	case event.TodosUpdated:
		t.TodoList, t.todoTrail = data.Items, append(t.todoTrail, e)
	case event.Rewound:
		if !data.Conversation || len(t.todoTrail) == 0 {
			return
		}
		t.TodoList, t.todoTrail = nil, append(t.todoTrail, e)
		for _, current := range event.Current(t.todoTrail) {
			if version, ok := current.Data.(event.TodosUpdated); ok {
				t.TodoList = version.Items
			}
		}
	}
}

// ChangeTodos changes the task list, or with anew replaces it, in one go, so that the user and the agent lose none of each other's changes.
func (l *Log) ChangeTodos(changes []todo.ItemChange, anew, byUser bool) (todo.List, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	list := l.state.TodoList
	if anew {
		list = nil
	}
	list, err := list.With(changes)
	if err != nil {
		return nil, err
	}
	return list, l.appendLocked(event.TodosUpdated{Items: list, ByUser: byUser})
}
