//go:build linux

package window

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"transom/app/icon"
	"transom/app/placement"
)

func TestEachProjectHasOneWindowInItsOwnPlace(t *testing.T) {
	t.Parallel()
	const blogTitle = "blog — Transom"
	u := newUser(t, nil)
	panel := u.joinBus().ServePanel()
	blog := filepath.Join(u.Home, "blog")
	u.Must(os.Mkdir(blog, 0o700))
	expectBounds := func(title string, want image.Rectangle) {
		u.until(title+" at "+want.String(), nil, func() bool { return u.bounds(title) == want })
	}

	u.open(projectTitle, u.Root())
	moved := placement.Place{X: 20, Y: 10, Width: 1100, Height: 700}
	u.Must(u.xdotool("getwindowfocus", "windowsize", "1100", "700", "windowmove", "20", "10"))
	u.until("the place stored", nil, func() bool { return placement.Recall(u.db, u.Root()).Last() == moved })
	u.expectIcon(panel, icon.Idle, "project")
	u.until("a terminal's shell", func() { u.press("ctrl+grave") }, func() bool { return hasProcess(u.Root()) })
	first := u.window

	placement.Recall(u.db, blog).Keep(blog, placement.Place{X: 5000, Y: 100, Width: 1060, Height: 660})
	u.open(blogTitle, blog)
	expectBounds(blogTitle, image.Rect(150, 100, 1210, 760))
	u.expectIcon(panel, icon.Idle, "project", "blog")

	u.Must(u.transom(u.Root()).Run())
	u.until("the first window raised", nil, func() bool { return u.focused() == projectTitle })

	u.Must(first.Kill())
	u.expectIcon(panel, icon.Idle, "blog")
	u.open(projectTitle, u.Root())
	expectBounds(projectTitle, image.Rect(20, 10, 1120, 710))
	u.expectIcon(panel, icon.Idle, "blog", "project")
	if icons := panel.Registered.Load(); icons != 1 {
		t.Fatalf("there were %d icons", icons)
	}
	panel.Choose("Quit Transom")
	u.quitBy(nil)
	u.expectNoProcesses()
}
