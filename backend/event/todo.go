package event

var todoPayloads = []Payload{TodosUpdated{}}

// TodoStatus is how far an item of the task list is.
type TodoStatus string

// The statuses. TodoRemoved only occurs in a change, never in a list.
const (
	TodoPending    TodoStatus = "pending"
	TodoInProgress TodoStatus = "in_progress"
	TodoDone       TodoStatus = "done"
	TodoRemoved    TodoStatus = "removed"
)

// Todo is an item of the task list.
type Todo struct {
	ID     string     `json:"id"`
	Text   string     `json:"text"`
	Status TodoStatus `json:"status"`
	// DependsOn has the ids of the items that must be done first.
	DependsOn []string `json:"dependsOn,omitempty"`
}

// TodosUpdated holds the whole task list after a change.
type TodosUpdated struct {
	Items  []Todo `json:"items"`
	ByUser bool   `json:"byUser,omitempty"`
}

func (TodosUpdated) Type() Type { return "todos_updated" }
