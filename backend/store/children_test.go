package store

import (
	"fmt"
	"strings"
	"testing"

	"transom/backend/event"
)

// family is a store whose sessions grow by their ids.
type family struct {
	*Store
	t *testing.T
}

func newFamily(t *testing.T) (f family, root string) {
	t.Parallel()
	f, root = family{openAt(t, t.TempDir()), t}, NewSessionID()
	must(f.CreateSession(root, "/p", "Root", 0, event.SessionStarted{Dir: "/p"}, said("root")))
	return f, root
}

func (f family) add(id string, payloads ...event.Payload) int64 {
	past := must(f.Events(id, 0))
	added := must(f.Append(id, past[len(past)-1].ID, payloads...))
	return added[len(added)-1].ID
}

func (f family) spawn(parent, text string) string {
	id := NewSessionID()
	must(f.CreateSession(id, "/tree", text, 0, event.SessionStarted{Dir: "/tree"}, event.AgentAssigned{Parent: parent}, said(text)))
	f.add(parent, event.ChildStarted{Child: id})
	return id
}

func (f family) expect(got any, want ...any) {
	f.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want...) {
		f.t.Errorf("got %v, want %v", got, fmt.Sprint(want...))
	}
}

func (f family) refuses(err error, part string) {
	f.t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		f.t.Errorf("got %v, want an error with %q", err, part)
	}
}

func (f family) words() []string {
	return must(collect(f.db, scanValue[string], `SELECT data ->> 'text' FROM events WHERE type = 'user_message' ORDER BY id`))
}

func TestSubAgentsAreInNoListAndGoWhereTheirRootGoes(t *testing.T) {
	f, root := newFamily(t)
	below := f.spawn(f.spawn(root, "child"), "grandchild")
	info := must(f.FindSession(below))
	f.expect([]any{info.Dir, info.Worktree, info.Root, len(must(f.Sessions("/p"))), len(must(f.Sessions("/tree")))}, "[/p /tree ", root, " 1 0]")
	_, forking := f.CreateSession(NewSessionID(), "/p", "", must(f.Events(below, 0))[0].ID, said("fork"))
	for _, err := range []error{f.TrashSession(below), f.PinSession(below, true), f.RestoreSession(below), f.DeleteSession(below), forking} {
		f.refuses(err, "goes with session "+root)
	}

	f.expect(f.TrashSession(root), nil)
	f.expect(len(must(f.Trash("/p"))), 1)
	f.refuses(f.CheckOpen(below, true), "restore "+root)
	f.expect(f.RestoreSession(root), nil)
	f.expect(f.CheckOpen(below, true), nil)

	must(f.db.Exec(`UPDATE events SET time = 1; UPDATE sessions SET touched = 0`))
	expired := must(f.Expire(func(dir string) int { return map[string]int{"/p": 1}[dir] }, func(string) bool { return false }))
	f.expect([]any{len(expired), must(f.FindSession(below)).Expired}, "[1 true]")
	must(f.db.Exec(`UPDATE sessions SET trashed = 1`))
	f.expect(must(f.Overdue()), []string{root})
	f.expect(f.DeleteSession(root), nil)
	f.expect(must(collect(f.db, scanValue[string], `SELECT id FROM sessions UNION ALL SELECT session FROM events`)), "[]")
}

func TestAForkKeepsOnlyWhatSubAgentsHadDoneBeforeIt(t *testing.T) {
	f, root := newFamily(t)
	child := f.spawn(root, "early")
	f.spawn(child, "below")
	fork := NewSessionID()
	f.add(child, event.RunStarted{})
	must(f.CreateSession(fork, "/p", "", f.add(root, said("shared")), said("fork")))
	f.add(child, said("resumed"), event.RunEnded{})
	f.spawn(root, "late")
	for _, each := range []struct{ id, left string }{{root, "[root early below shared fork]"}, {fork, "[]"}} {
		f.expect(f.TrashSession(each.id), nil)
		f.expect(f.DeleteSession(each.id), nil)
		f.expect(f.words(), each.left)
		f.expect(must(f.HasOpenRun(child)), false)
	}
	f.expect(must(collect(f.db, scanValue[string], `SELECT id FROM sessions`)), "[]")
}

func TestARootNeedsYouWhileASubAgentWaits(t *testing.T) {
	f, root := newFamily(t)
	child := f.spawn(root, "child")
	below := f.spawn(child, "grandchild")
	unlock := map[string]func(){}
	for _, id := range []string{root, child, below} {
		unlock[id] = must(f.LockSession(id))
		defer unlock[id]()
		f.add(id, event.RunStarted{})
	}
	expect := func(want SessionState) { t.Helper(); f.expect(must(f.Sessions("/p"))[0].State, want) }
	expect(StateRunning)
	// A check asks although no request was sent.
	f.add(below, event.PermissionRequested{CallID: "a"})
	expect(StateNeedsYou)
	f.add(below, event.PermissionDecided{CallID: "a"})
	expect(StateRunning)
	f.add(below, event.QuestionAsked{CallID: "b"})
	expect(StateNeedsYou)
	unlock[below]() // as a crash leaves it
	expect(StateRunning)
}

func TestASessionInAWorktreeIsListedUnderItsProject(t *testing.T) {
	f, _ := newFamily(t)
	must(f.CreateSession("second", "/tree", "", 0, event.SessionStarted{Dir: "/tree", Project: "/p"}))
	// As a window of the release before does.
	must(f.db.Exec(`INSERT INTO sessions (id, dir, title, created) VALUES ('old', '/p', '', 1)`))
	must(f.Append("old", 0, said("old")))
	listed := must(f.Sessions("/p"))
	f.expect([]any{len(listed), listed[0].Folder(), listed[1].Dir, listed[1].Folder()}, "[3 /p /p /tree]")
}
