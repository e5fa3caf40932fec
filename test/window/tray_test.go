//go:build linux

package window

import (
	"image"
	"net/http"
	"strings"
	"testing"

	"transom/app/icon"
	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/test/testbus"
)

func (u *user) expectIcon(panel *testbus.Panel, state icon.State, menu ...string) {
	u.t.Helper()
	want := testbus.Icon{
		Tooltip: []string{"Transom is idle", "Transom is working", "Transom needs you"}[state],
		Menu:    strings.Join(append(menu, "Quit Transom"), "\n"),
		Pixels:  string(icon.Draw(state).Pix),
	}
	u.until(want.Tooltip+" with "+strings.Join(menu, ", "), nil, func() bool { return panel.Icon() == want })
}

func TestARunGoesOnInTheTray(t *testing.T) {
	t.Parallel()
	u := newUser(t, nil,
		scripted.Reply{Text: "Writing.", Hold: true, Calls: []scripted.Call{scripted.Use("file_write", args{"path": "a.txt", "content": "a"})}},
		scripted.Reply{Text: "It is written.", Hold: true},
		scripted.Reply{Text: "Reading.", Hold: true, Calls: []scripted.Call{scripted.Use("file_read", args{"path": "a.txt"})}},
		scripted.Reply{Status: http.StatusUnauthorized, Body: `{"error": {"message": "No such key."}}`},
		scripted.Reply{Text: "Thinking.", Hold: true})
	bus := u.joinBus()
	panel, notes := bus.ServePanel(), bus.ServeNotifications("actions")
	shown := func() bool { return !u.bounds(projectTitle).Empty() }
	closeWindow := func() {
		u.until("the window hide", func() { u.press("ctrl+shift+w") }, func() bool { return !shown() })
	}
	expectNote := func(text string) { u.until(text, nil, func() bool { return strings.Contains(notes.Shown(), text) }) }
	expectFocus := func() { u.until("the window return", nil, func() bool { return u.focused() == projectTitle }) }

	u.open(projectTitle, u.Root())
	u.expectIcon(panel, icon.Idle, "project")
	u.say("write it")
	u.expectIcon(panel, icon.Working, "project", "Working: write it")
	closeWindow()
	expectNote("Transom goes on in the tray")
	u.Model.Release()
	u.expectIcon(panel, icon.NeedsYou, "project", "Needs you: write it")
	expectNote("Transom needs your permission | In project: ")
	notes.Click("permission")
	expectFocus()
	u.until("the answer", func() { u.press("ctrl+shift+Return") }, u.count(event.PermissionDecided{}, 1))
	u.expectIcon(panel, icon.Working, "project", "Working: write it")

	closeWindow()
	u.Model.Release()
	expectNote("Transom is done | In project: It is written.")
	u.expectIcon(panel, icon.Idle, "project")
	u.Expect("a.txt", "a")
	panel.Choose("project")
	expectFocus()

	u.say("check it")
	u.expectIcon(panel, icon.Working, "project", "Working: write it")
	closeWindow()
	u.Model.Release()
	expectNote("Transom has stopped | In project: ")
	notes.Click("stopped")
	expectFocus()

	// With the panel gone, nothing else would bring the window back, and closing it has to ask.
	u.say("think")
	u.expectIcon(panel, icon.Working, "project", "Working: write it")
	closeWindow()
	panel.Stop()
	expectFocus()
	dimmed := func() bool { return u.tinted(image.Rect(400, 700, 800, 750)).white == 0 }
	u.until("the page again", nil, func() bool { return !dimmed() })
	u.until("the question", func() { u.press("ctrl+shift+w") }, dimmed)
	u.quitBy(func() { u.press("Return") })
	u.expectNoProcesses()
	if !u.count(event.RunEnded{}, 3)() {
		t.Fatal("the last run was not stopped in good order")
	}
}
