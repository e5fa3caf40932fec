// Package todo is the light task list of a session: its rules, and how it reads.
package todo

import (
	"fmt"
	"slices"
	"strings"

	"transom/backend/event"
)

// List is the items in the order in which they were added. No method changes it.
type List []event.Todo

var marks = map[event.TodoStatus]string{event.TodoPending: " ", event.TodoInProgress: ">", event.TodoDone: "x"}

func (l List) index(id string) int {
	return slices.IndexFunc(l, func(item event.Todo) bool { return item.ID == id })
}

func (l List) statusOf(id string) event.TodoStatus {
	if i := l.index(id); i >= 0 {
		return l[i].Status
	}
	return ""
}

func (l List) blockers(item event.Todo) []string {
	return slices.DeleteFunc(slices.Clone(item.DependsOn), func(id string) bool { return l.statusOf(id) == event.TodoDone })
}

// Done counts the items that are done.
func (l List) Done() (count int) {
	for _, item := range l {
		if item.Status == event.TodoDone {
			count++
		}
	}
	return count
}

// Ready returns the ids of the items that could be started.
func (l List) Ready() (ids []string) {
	for _, item := range l {
		if item.Status == event.TodoPending && len(l.blockers(item)) == 0 {
			ids = append(ids, item.ID)
		}
	}
	return ids
}

// Progress is the list in a few words.
func (l List) Progress() string {
	if len(l) == 0 {
		return "The task list is empty."
	}
	return fmt.Sprintf("%d of %d done.", l.Done(), len(l))
}

// Text is the progress, and then a line for each item.
func (l List) Text(withDone bool) string {
	lines := []string{l.Progress()}
	for _, item := range l {
		line := fmt.Sprintf("[%s] %s: %s", marks[item.Status], item.ID, item.Text)
		if blockers := l.blockers(item); len(blockers) > 0 && item.Status != event.TodoDone {
			line += fmt.Sprintf(" (waits for %s)", strings.Join(blockers, ", "))
		}
		if withDone || item.Status != event.TodoDone {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
