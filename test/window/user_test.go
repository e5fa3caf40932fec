//go:build linux

package window

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"transom/backend/event"
	"transom/backend/llm/scripted"
	"transom/backend/store"
	"transom/test/testbus"
	"transom/test/testenv"
)

const (
	projectTitle = "project — Transom"
	// WebKit outlives the window for a moment, and would write that cache into a folder that is being removed.
	noShaderCache = "MESA_SHADER_CACHE_DISABLE=true"
)

type args = map[string]any

// user has a screen, a project and a model, and no session bus until joinBus.
type user struct {
	*screen
	*testenv.Stage
	db *store.Store
	// window is the one opened last.
	window *os.Process
	exited chan error
}

func windowEnv(on *screen, stage *testenv.Stage) []string {
	return append(slices.Clip(stage.Env), "DISPLAY="+on.display, "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GDK_BACKEND=x11", noShaderCache,
		"LANGUAGE=en", "HOME="+stage.Home, "XDG_CACHE_HOME="+filepath.Join(stage.Home, "cache"), "XDG_DATA_HOME="+filepath.Join(stage.Home, "data"))
}

func newUser(t *testing.T, files map[string]string, replies ...scripted.Reply) *user {
	u := &user{Stage: testenv.New(t, files, replies...), screen: startScreen(t)}
	var err error
	u.db, err = store.Open(u.Home)
	u.Must(err)
	u.Env = windowEnv(u.screen, u.Stage)
	t.Cleanup(func() {
		u.expectNoProcesses()
		_ = u.db.Close()
	})
	return u
}

func (u *user) joinBus() *testbus.Bus {
	bus := testbus.Start(u.t)
	u.Env = append(u.Env, "DBUS_SESSION_BUS_ADDRESS="+bus.Address)
	return bus
}

func (u *user) transom(arguments ...string) *exec.Cmd {
	program, err := filepath.Abs("../../build/bin/transom")
	u.Must(err)
	command := exec.CommandContext(u.t.Context(), program, arguments...)
	command.Env, command.Dir, command.Stderr = u.Env, u.Home, os.Stderr
	return command
}

// open starts a window, and focuses it once its page is drawn.
func (u *user) open(title string, arguments ...string) {
	window, exited := u.transom(arguments...), make(chan error, 1)
	u.Must(window.Start())
	u.window, u.exited = window.Process, exited
	go func() { exited <- window.Wait() }()
	u.until("the page of "+title, nil, func() bool { return u.logoPixels(title) > 0 })
	u.Must(u.xdotool("search", "--onlyvisible", "--name", title, "windowfocus"))
}

// logoPixels is the size of the logo beside the menus.
func (u *user) logoPixels(title string) int {
	window := u.bounds(title)
	return u.tinted(image.Rect(0, 0, 44, 34).Add(window.Min).Intersect(window)).blue
}

func (u *user) quit() { u.quitBy(func() { u.press("ctrl+q") }) }

func (u *user) quitBy(act func()) {
	u.t.Helper()
	u.until("the window close", act, func() bool { return len(u.exited) > 0 })
	u.Must(<-u.exited)
}

func (u *user) remembered() map[string]string {
	state, err := u.db.Preferences(store.Shelf{Kind: store.WindowState, Owner: u.Root()})
	u.Must(err)
	return state
}

func (u *user) hasDraft(text string) func() bool {
	return func() bool { return u.remembered()["agent.draft"] == strconv.Quote(text) }
}

// say types into the composer, and sends once the stored draft shows that every key has arrived.
func (u *user) say(text string) {
	u.until("the draft", func() {
		u.press("ctrl+l", "ctrl+a")
		u.Must(u.xdotool("type", "--delay", "20", text))
	}, u.hasDraft(text))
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

// expectNoProcesses knows Transom's by their working folder: the one that it was started in, or the project.
func (u *user) expectNoProcesses() {
	u.t.Helper()
	u.until("every process end", nil, func() bool { return !hasProcess(u.Home) && !hasProcess(u.Root()) })
}

func hasProcess(dir string) bool {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	return slices.ContainsFunc(links, func(link string) bool {
		target, _ := os.Readlink(link)
		return strings.HasPrefix(target, dir)
	})
}
