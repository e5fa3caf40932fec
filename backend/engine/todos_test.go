package engine_test

import (
	"testing"

	"transom/backend/event"
	"transom/backend/store"
	"transom/backend/todo"
	"transom/backend/undo"
)

func (r *rig) todos() string {
	r.t.Helper()
	r.send("/todos")
	ran := stored[event.CommandRan](r)
	return ran[len(ran)-1].Output
}

func TestTheTaskListOutlivesACompactionAndFollowsRewindsAndForks(t *testing.T) {
	t.Parallel()
	write := func(items ...args) args { return args{"name": "todo_write", "arguments": args{"items": items}} }
	r := newRig(t, nil,
		do(use("search_tools", args{"query": "checklist"})),
		do(use("call_tool", write(args{"id": "fix", "text": "Fix the rounding"}, args{"id": "test", "text": "Add a test", "dependsOn": []string{"fix"}}))),
		do(use("call_tool", write(args{"id": "test", "status": "in_progress"}))),
		do(use("call_tool", write(args{"id": "fix", "status": "done"}))),
		say("Fixed."), say("The rounding was fixed."), say("Going on."),
	)
	equal(t, r.todos(), "The task list is empty.")
	r.run("Fix it", event.StatusDone)
	results := stored[event.ToolResult](r)
	contains(t, results[0].Content, "todo_write", "dependsOn")
	equal(t, results[1].Content, "0 of 2 done. Ready to begin: fix")
	contains(t, results[2].Content, `"test" waits for fix.`, "unchanged")

	r.Must(r.ChangeTodos(r.session, []todo.ItemChange{{Text: "Tell the team"}}))
	r.run("/compact", event.StatusDone)
	r.run("Go on", event.StatusDone)
	const latest = "1 of 3 done.\n[x] fix: Fix the rounding\n[ ] test: Add a test\n[ ] 3: Tell the team"
	contains(t, r.lastMessage(), "<transom-todo>", latest)

	const first = "0 of 2 done.\n[ ] fix: Fix the rounding\n[ ] test: Add a test (waits for fix)"
	origin := r.session
	fork, err := r.ForkAt(store.SessionInfo{ID: origin}, 2)
	r.Must(err)
	r.session = fork
	equal(t, r.todos(), first)
	r.session = origin
	equal(t, r.todos(), latest)
	r.goBack(undo.RewindRequest{Step: 4, Conversation: true})
	equal(t, r.todos(), first)
	r.goBack(undo.RewindRequest{Step: 2, Conversation: true})
	equal(t, r.todos(), "The task list is empty.")
}
