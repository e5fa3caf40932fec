package engine

import (
	"transom/backend/compact"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/todo"
	"transom/backend/tool"
	"transom/backend/tool/todotool"
)

// todoAdvice has the call's form, since a compaction may have taken the tool's description away.
const todoAdvice = `Your task list, which the user may change too. Keep it current with todo_write {"items":[{"id":"…","status":"in_progress" or "done"}]}.` + "\n"

func (e *Engine) todoTools() []tool.Tool { return []tool.Tool{todotool.Write()} }

func todoCommands() []SlashCommand {
	return []SlashCommand{{Name: "todos", Description: "Show the task list", run: func(_ *Engine, log *session.Log, _ string) (string, error) {
		return log.State().TodoList.Text(true), nil
	}}}
}

// ChangeTodos makes the user's changes to a session's task list.
func (e *Engine) ChangeTodos(id string, changes []todo.ItemChange) error {
	return e.withLog(id, func(log *session.Log, _ bool) error {
		_, err := log.ChangeTodos(changes, false, true)
		return err
	})
}

func (w *world) todoSection(state session.State, budget compact.Budget) event.Section {
	section, list := event.Section{Name: "todo"}, state.TodoList
	switch most := budget.NotebookBytes() / 2; {
	case len(list) == 0:
	case list.Done() == len(list):
		section.Text = "The task list is finished. Begin another with todo_write and replace set."
	case len(list.Text(true)) <= most:
		section.Text = todoAdvice + list.Text(true)
	default:
		section.Text = todoAdvice + within(list.Text(false), most, "Finish these to see the rest.")
	}
	return section
}
