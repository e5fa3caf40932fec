package session

import "transom/backend/event"

// Todos is the task list.
type Todos struct{}

func (t *Todos) apply(event.Event) {}
