//go:build linux

// Package window drives the built Wails window under Xvfb, by keyboard. Run it with `make test-window`.
package window

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/store"
	"transom/test/testenv"
)

// WebKit outlives the window for a moment, and would write that cache into a folder that is being removed.
const noShaderCache = "MESA_SHADER_CACHE_DISABLE=true"

type args = map[string]any

type user struct {
	*screen
	*testenv.Stage
	db     *store.Store
	exited chan error
}

func (u *user) open(arguments ...string) {
	program, err := filepath.Abs("../../build/bin/transom")
	u.Must(err)
	window := exec.CommandContext(u.t.Context(), program, arguments...)
	caches := "XDG_CACHE_HOME=" + filepath.Join(u.Home, "cache")
	data := "XDG_DATA_HOME=" + filepath.Join(u.Home, "data")
	window.Env = append([]string{"DISPLAY=" + u.display, "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GDK_BACKEND=x11", noShaderCache}, u.Env...)
	window.Env, window.Stderr = append(window.Env, caches, data), os.Stderr
	u.Must(window.Start())
	exited := make(chan error, 1)
	u.exited = exited
	go func() { exited <- window.Wait() }()
	u.until("the window", nil, func() bool {
		return u.xdotool("search", "--onlyvisible", "--name", "project.*Transom", "windowfocus") == nil
	})
}

func (u *user) quit() {
	u.until("the window close", func() { u.press("ctrl+q") }, func() bool { return len(u.exited) > 0 })
	u.Must(<-u.exited)
}

// say types into the composer, and sends once the stored draft shows that every key has arrived.
func (u *user) say(text string) {
	u.until("the draft", func() {
		u.press("ctrl+l", "ctrl+a")
		u.Must(u.xdotool("type", "--delay", "20", text))
	}, func() bool {
		state, err := u.db.Preferences(store.Shelf{Kind: "window state", Owner: u.Root()})
		return err == nil && state["agent.draft"] == strconv.Quote(text)
	})
	u.press("Return")
}

// count returns a check that the project's one session has that many events of a type.
func (u *user) count(payload event.Payload, want int) func() bool {
	return func() bool {
		sessions, err := u.db.Sessions(u.Root())
		u.Must(err)
		if len(sessions) != 1 {
			return false
		}
		events, err := u.db.EventsOfType(sessions[0].ID, payload.Type())
		u.Must(err)
		return len(events) >= want
	}
}

func TestTheMainJobInTheRealWindow(t *testing.T) {
	stage := testenv.New(t, map[string]string{"total.sh": "echo $((2 - 2))\n", "test.sh": `test "$(sh total.sh)" = 4 && echo PASS`},
		scripted.Do(scripted.Use("search", args{"pattern": "total"}), scripted.Use("file_read", args{"path": "total.sh"})),
		scripted.Do(scripted.Use("file_patch", args{"path": "total.sh", "search": "2 - 2", "replace": "2 + 2"})),
		scripted.Do(scripted.Use("shell", args{"command": "sh test.sh"})),
		scripted.Say("The total is **fixed**."),
		scripted.Say("It subtracted."))
	db, err := store.Open(stage.Home)
	stage.Must(err)
	defer db.Close()
	u := &user{screen: startScreen(t), Stage: stage, db: db}

	u.open(u.Root())
	u.say("fix the total")
	u.until("the edit's request", nil, u.count(event.PermissionRequested{}, 1))
	u.Expect("total.sh", "echo $((2 - 2))\n")
	u.until("the run end", func() { u.press("ctrl+shift+Return") }, u.count(event.RunEnded{}, 1))
	u.Expect("total.sh", "echo $((2 + 2))\n")

	// A line of the diff is a band of thousands of tinted pixels; the edges of letters make a few hundred.
	const band = 4000
	showsDiff := func() bool { red, green := u.editorTints(); return red > band && green > band }
	if showsDiff() {
		t.Fatal("a diff shows before it was asked for")
	}
	u.until("the diff", func() { u.press("ctrl+shift+d") }, showsDiff)
	u.until("the undo", func() { u.press("ctrl+shift+d", "n", "u") }, u.count(event.ChangesReviewed{}, 1))
	u.Expect("total.sh", "echo $((2 - 2))\n")
	u.quit()

	u.open()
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
