//go:build linux

package window

import (
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"transom/app/icon"
)

// Keys by their place, as X numbers them, and named for their letters in the US layout.
const (
	ctrl                               = "37+"
	keyA, keyC, keyF, keyG, keyL       = "38", "54", "41", "42", "46"
	keyP, keyS, keyV, keyX, keyZ, keyQ = "33", "39", "55", "53", "52", "24"
)

func TestShortcutsWorkWithNoLatinLayout(t *testing.T) {
	t.Parallel()
	u := newUser(t, map[string]string{"a.txt": "one"})
	u.Must(u.command("setxkbmap", "ru").Run())
	saved := func(want string) func() bool {
		return func() bool { text, _ := os.ReadFile(u.Abs("a.txt")); return string(text) == want }
	}
	u.open(projectTitle, u.Root())

	u.until("two of three pastes in the composer", func() {
		u.press(ctrl+keyL, ctrl+keyA, keyF, keyG, ctrl+keyA, ctrl+keyX, ctrl+keyV, ctrl+keyV, ctrl+keyV, ctrl+keyZ)
	}, u.hasDraft("апап"))
	u.press(ctrl+keyA, ctrl+keyC)

	u.until("the file open", func() { u.press(ctrl+keyP, "Down", "Down", "Down", "Return") }, func() bool {
		return strings.Contains(u.remembered()["editor.tabs"], "a.txt")
	})
	u.until("the paste in the editor", func() { u.press(ctrl+keyA, ctrl+keyV, ctrl+keyS) }, saved("апап"))
	u.until("the undo", func() { u.press(ctrl+keyZ, ctrl+keyS) }, saved("one"))
	u.until("the copy from the editor", func() { u.press(ctrl+keyA, ctrl+keyC, ctrl+keyL, ctrl+keyA, ctrl+keyV) }, u.hasDraft("one"))
	u.quitBy(func() { u.press(ctrl + keyQ) })
}

func TestLinksZoomAndDrops(t *testing.T) {
	t.Parallel()
	u := newUser(t, nil)
	panel := u.joinBus().ServePanel()
	browser, link := filepath.Join(u.Home, "xdg-open"), u.Model.URL+"/~a(b)"
	u.Must(os.WriteFile(browser, []byte("#!/bin/sh\nprintf %s \"$*\" > \"$0.opened\"\n"), 0o700))
	u.Env = append(u.Env, "PATH="+u.Home+":"+os.Getenv("PATH"))
	u.Write("links.md", "["+strings.Repeat("wall", 2000)+"](<"+link+">)")
	u.open(projectTitle, u.Root())

	plain := u.logoPixels(projectTitle)
	u.until("the page grow", func() { u.press("ctrl+equal") }, func() bool { return u.logoPixels(projectTitle) > plain*11/10 })
	u.until("the page shrink", func() { u.press("ctrl+minus") }, func() bool { return u.logoPixels(projectTitle) <= plain })

	drop := u.buildDragSource()
	drop(u.Abs("links.md"), func() bool { return strings.Contains(u.remembered()["editor.tabs"], "links.md") })
	u.until("the preview", func() { u.press("ctrl+shift+v") }, func() bool { return u.tinted(editorArea).blue > 10_000 })
	u.until("the link in the browser", func() {
		// One of the two may fall between lines.
		u.Must(u.xdotool("mousemove", "600", "400", "click", "1", "mousemove", "620", "410", "click", "1"))
	}, func() bool { opened, _ := os.ReadFile(browser + ".opened"); return string(opened) == link })

	other := filepath.Join(u.Home, "my 仓库")
	u.Must(os.Mkdir(other, 0o700))
	drop(other, func() bool { return !u.bounds("^my .* — Transom").Empty() })
	u.expectIcon(panel, icon.Idle, "my 仓库")

	u.Must(u.window.Kill())
	u.expectNoProcesses()
}

// buildDragSource returns a way to drag a path from another program to the middle of the window, until done holds.
func (u *user) buildDragSource() (drop func(path string, done func() bool)) {
	program := filepath.Join(u.t.TempDir(), "drag")
	build := u.command("sh", "-c", `cc -o "$0" testdata/drag.c $(pkg-config --cflags --libs gtk+-3.0)`, program)
	build.Stderr = os.Stderr
	u.Must(build.Run())
	moves := []string{"mousemove", "20", "20", "mousedown", "1"}
	for at := 100; at <= 600; at += 100 {
		moves = append(moves, "mousemove", strconv.Itoa(at), strconv.Itoa(at), "sleep", "0.1")
	}
	moves = append(moves, "mouseup", "1")

	return func(path string, done func() bool) {
		source := u.command(program, (&url.URL{Scheme: "file", Path: path}).String())
		u.Must(source.Start())
		defer func() { _, _ = source.Process.Kill(), source.Wait() }()
		u.until("the other program", nil, func() bool { return !u.bounds("^drag$").Empty() })
		u.until("the drop of "+path, func() { u.Must(u.xdotool(moves...)) }, done)
	}
}
