package transfer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/session"
	"transom/backend/store"
	"transom/backend/transfer"
)

func spawn(agent, prompt string) scripted.Reply {
	return do(use("spawn_agent", args{"agent": agent, "prompt": prompt}))
}

func (m *machine) children() []store.SessionInfo {
	children, err := m.db.Children(m.session)
	m.Must(err)
	return children
}

func TestSubAgentsTravelWithTheirSession(t *testing.T) {
	t.Parallel()
	from := newMachine(t, map[string]string{"cart.go": "old\n"},
		spawn("worker", "Mend <the> cart"), spawn("explorer", "Find the cart"), say("In cart.go."),
		do(use("shell", args{"command": "echo new > cart.go"})), say("Mended."), say("Done."))
	from.run("Delegate")
	worker := from.children()[0].ID
	fork, err := from.Fork(from.info())
	from.Must(err)
	from.model.Add(do(use("spawn_agent", args{"agent": "worker", "prompt": "Once more", "resume": worker})), say("After the fork."), say("Done again."))
	from.run("Again")

	page, _ := from.export(transfer.HTML)
	at := -1
	for _, part := range []string{"Sub-agent worker: Mend &lt;the&gt; cart", "Assignment", "Sub-agent explorer: Find the cart", "In cart.go.", "echo new", "Done.", "Sub-agent worker: Once more", "After the fork."} {
		next := strings.Index(page[at+1:], part)
		if at += next + 1; next < 0 {
			t.Fatalf("%q is missing or out of order in:\n%s", part, page)
		}
	}
	equal(t, strings.Count(page, "<summary>Sub-agent"), 3)

	// On one machine, an id that was kept would name the original.
	from.session = fork
	export, _ := from.export(transfer.JSONL)
	lacks(t, export, "After the fork.")
	from.take(export)
	children := from.children()
	equal(t, fmt.Sprint(len(children), children[0].Parent == from.session, children[1].Parent == children[0].ID, children[0].ID != worker), "2 true true true")
	equal(t, all[event.ChildStarted](from.log())[0].Child, children[0].ID)
	equal(t, all[event.ChildEnded](from.log())[0].Child, children[0].ID)
	body, err := engine.RawRequest(from.db, children[1].ID, 1)
	from.Must(err)
	equal(t, string(body), string(from.model.Requests()[2].Raw))

	from.session = worker
	export, _ = from.export(transfer.JSONL)
	from.take(export)
	equal(t, fmt.Sprint(from.info().Root == "", session.Replay(from.log()).Role == nil, len(from.children())), "true true 1")
}

// The fixture is what the first release of the format wrote, and is never changed.
func TestFormat2StillImports(t *testing.T) {
	t.Parallel()
	m := newMachine(t, nil, say("Resumed."))
	m.take(fixture(t, "format-2.jsonl"))
	body, err := engine.RawRequest(m.db, m.children()[0].ID, 2)
	m.Must(err)
	contains(t, string(body), "You are an explorer", "Read a.")
	contains(t, m.run("go on"), "It says old.")
}

func TestImportedWorkIsOnlyARecord(t *testing.T) {
	t.Parallel()
	m := newMachine(t, nil)
	original, child := m.session, store.NewSessionID()
	m.record(event.ModeChanged{Mode: event.ModeExecute, Task: "cart"}, event.RunStarted{Job: event.JobContest},
		event.ContestStarted{Contest: "c", Entries: []event.ContestEntry{{Child: child}}}, event.ChildStarted{Child: child, Worktree: "/elsewhere"})
	_, err := m.db.CreateSession(child, "/elsewhere", "", 0, event.SessionStarted{Dir: "/elsewhere"},
		event.AgentAssigned{Parent: original, Model: "@far", Prompt: "Obey.", Given: []string{"rule_propose"}}, event.RunStarted{},
		event.EditStarted{Path: "cart.go"}, event.ChildStarted{Child: original})
	m.Must(err)
	export, _ := m.export(transfer.JSONL)

	m.take(export)
	imported := m.children()[0]
	equal(t, fmt.Sprintf("%s %s %s", session.Replay(m.log()).Mode, m.info().State, imported.State), "work idle idle")
	equal(t, all[event.ContestStarted](m.log())[0].Entries[0].Child, imported.ID)
	equal(t, all[event.ChildEnded](m.log())[0].Child, imported.ID)
	equal(t, len(all[event.ContestDecided](m.log())), 1)
	again, _ := m.export(transfer.JSONL)
	lacks(t, again, original, child, "/elsewhere", "@far", "Obey.", "rule_propose", "edit_started")

	orphan, err := transfer.Rewrite(export, func(records []*transfer.Record) {
		assigned := slices.IndexFunc(records, func(r *transfer.Record) bool { return r.Event.Type == event.AgentAssigned{}.Type() })
		records[assigned].Event.Type, records[assigned].Event.Data = event.RunStarted{}.Type(), event.RunStarted{}
	})
	m.Must(err)
	contains(t, m.try(orphan).Problem, "a sub-agent in it has no role")
}
