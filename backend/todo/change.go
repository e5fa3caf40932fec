package todo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"transom/backend/event"
)

// The limits of a list. Lengths are in characters.
const (
	MaxItems = 100
	maxText  = 300
	maxID    = 40
)

// ItemChange adds an item, or changes the one with its id. What it leaves out stays as it is.
type ItemChange struct {
	ID        string           `json:"id,omitempty" jsonschema:"A short word. Leave it out to have a new item numbered"`
	Text      string           `json:"text,omitempty" jsonschema:"One line. A new item needs it"`
	Status    event.TodoStatus `json:"status,omitempty" jsonschema:"pending (at first), in_progress, done or removed"`
	DependsOn []string         `json:"dependsOn,omitempty" jsonschema:"The ids of the items that must be done first"`
}

// statuses has the words that models bring from other tools, too.
var statuses = map[string]event.TodoStatus{
	"pending": event.TodoPending, "todo": event.TodoPending, "in_progress": event.TodoInProgress, "in-progress": event.TodoInProgress,
	"done": event.TodoDone, "completed": event.TodoDone, "removed": event.TodoRemoved, "cancelled": event.TodoRemoved,
}

// With returns the list after all the changes, or says why none was made. Their order does not matter.
func (l List) With(changes []ItemChange) (List, error) {
	if len(changes) > 2*MaxItems {
		return nil, errTooLong
	}
	next := append(List{}, l...)
	changes, err := l.named(changes)
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		if next, err = next.with(change); err != nil {
			return nil, err
		}
	}
	if next = next.withoutRemoved(); len(next) > MaxItems {
		return nil, errTooLong
	}
	if err := next.checkLinks(); err != nil {
		return nil, err
	}
	return next, next.checkProgress(l)
}

var errTooLong = fmt.Errorf("The task list holds %d items at most. Remove those that are done, or make the items larger.", MaxItems)

// named gives each change an id of its own.
func (l List) named(changes []ItemChange) ([]ItemChange, error) {
	changes = slices.Clone(changes)
	taken := map[string]bool{}
	for i := range changes {
		id := oneLine(changes[i].ID)
		switch {
		case utf8.RuneCountInString(id) > maxID:
			return nil, fmt.Errorf("An item's id may have %d characters at most.", maxID)
		case id != "" && taken[id]:
			return nil, fmt.Errorf("The id %q is given twice. Give each item its own.", id)
		}
		changes[i].ID, taken[id] = id, true
	}
	number := len(l)
	for i := range changes {
		for changes[i].ID == "" {
			number++
			if id := strconv.Itoa(number); !taken[id] && l.index(id) < 0 {
				changes[i].ID = id
			}
		}
	}
	return changes, nil
}

func (l List) with(change ItemChange) (List, error) {
	text := oneLine(change.Text)
	status, known := statuses[strings.ToLower(oneLine(string(change.Status)))]
	i := l.index(change.ID)
	switch {
	case !known && change.Status != "":
		return nil, fmt.Errorf("The status of %q must be pending, in_progress, done or removed.", change.ID)
	case utf8.RuneCountInString(text) > maxText:
		return nil, fmt.Errorf("An item's text may have %d characters at most. Shorten it.", maxText)
	case len(change.DependsOn) > MaxItems:
		return nil, errTooLong
	case i < 0 && text == "":
		return nil, fmt.Errorf("The task list has no item %q. A new one needs a text.", change.ID)
	case i < 0:
		i, l = len(l), append(l, event.Todo{ID: change.ID, Status: event.TodoPending})
	}
	item := &l[i]
	item.Text, item.Status = cmp.Or(text, item.Text), cmp.Or(status, item.Status)
	if change.DependsOn != nil {
		item.DependsOn = nil
	}
	for _, id := range change.DependsOn {
		if id = oneLine(id); !slices.Contains(item.DependsOn, id) {
			item.DependsOn = append(item.DependsOn, id)
		}
	}
	return l, nil
}

// withoutRemoved also frees the items that waited for a removed one.
func (l List) withoutRemoved() List {
	kept := List{}
	for _, item := range l {
		item.DependsOn = slices.DeleteFunc(slices.Clone(item.DependsOn), func(id string) bool { return l.statusOf(id) == event.TodoRemoved })
		if item.Status != event.TodoRemoved {
			kept = append(kept, item)
		}
	}
	return kept
}

func (l List) checkLinks() error {
	cleared := map[string]bool{}
	var visit func(path []string, id string) error
	visit = func(path []string, id string) error {
		switch at := slices.Index(path, id); {
		case cleared[id]:
			return nil
		case at >= 0:
			return fmt.Errorf("These items would wait for each other: %s. Take out one of the dependencies.", strings.Join(append(path[at:], id), " → "))
		case l.index(id) < 0:
			return fmt.Errorf("%q depends on %.40q, which is not in the task list. Add that item, or take out the dependency.", path[len(path)-1], id)
		}
		for _, earlier := range l[l.index(id)].DependsOn {
			if err := visit(append(path, id), earlier); err != nil {
				return err
			}
		}
		cleared[id] = true
		return nil
	}
	for _, item := range l {
		if err := visit(nil, item.ID); err != nil {
			return err
		}
	}
	return nil
}

// checkProgress judges only the items that moved, so that one which others built on can be opened again.
func (l List) checkProgress(before List) error {
	var problems []error
	for _, item := range l {
		if blockers := l.blockers(item); item.Status != event.TodoPending && item.Status != before.statusOf(item.ID) && len(blockers) > 0 {
			problems = append(problems, fmt.Errorf("%q waits for %s. Finish that first, or take out the dependency.", item.ID, strings.Join(blockers, ", ")))
		}
	}
	return errors.Join(problems...)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
