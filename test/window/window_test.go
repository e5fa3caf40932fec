//go:build linux

// Package window drives the built Wails window under Xvfb. Run it with `make test-window`.
package window

import (
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
)

func TestTheMainJobInTheRealWindow(t *testing.T) {
	t.Parallel()
	u := newUser(t, map[string]string{"total.sh": "echo $((2 - 2))\n", "test.sh": `test "$(sh total.sh)" = 4 && echo PASS`},
		scripted.Do(scripted.Use("search", args{"pattern": "total"}), scripted.Use("file_read", args{"path": "total.sh"})),
		scripted.Do(scripted.Use("file_patch", args{"path": "total.sh", "search": "2 - 2", "replace": "2 + 2"})),
		scripted.Do(scripted.Use("shell", args{"command": "sh test.sh"})),
		scripted.Say("The total is **fixed**."),
		scripted.Say("It subtracted."))

	u.open(projectTitle, u.Root())
	u.say("fix the total")
	u.until("the edit's request", nil, u.count(event.PermissionRequested{}, 1))
	u.Expect("total.sh", "echo $((2 - 2))\n")
	u.until("the run end", func() { u.press("ctrl+shift+Return") }, u.count(event.RunEnded{}, 1))
	u.Expect("total.sh", "echo $((2 + 2))\n")

	// A line of the diff is a band of thousands of tinted pixels; the edges of letters make a few hundred.
	const band = 4000
	showsDiff := func() bool { count := u.tinted(editorArea); return count.red > band && count.green > band }
	if showsDiff() {
		t.Fatal("a diff shows before it was asked for")
	}
	u.until("the diff", func() { u.press("ctrl+shift+d") }, showsDiff)
	u.until("the undo", func() { u.press("ctrl+shift+d", "n", "u") }, u.count(event.ChangesReviewed{}, 1))
	u.Expect("total.sh", "echo $((2 - 2))\n")
	u.quit()

	u.open(projectTitle)
	u.say("what was wrong")
	u.until("the second run end", nil, u.count(event.RunEnded{}, 2))
	u.quit()

	requests := u.Model.Requests()
	last := requests[len(requests)-1]
	for _, want := range []string{"fix the total", "PASS", "The total is **fixed**.", "what was wrong"} {
		if last.Refusal != "" || !strings.Contains(string(last.Raw), want) {
			t.Fatalf("the request after reopening lacks %q, or was refused (%s)", want, last.Refusal)
		}
	}
}
