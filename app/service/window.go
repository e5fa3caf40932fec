package service

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"transom/backend/secret"
	"transom/backend/store"
)

const windowState = store.WindowState

var errNoDesktop = errors.New("Only the desktop window can do that.")

// Window is the frame around the page.
type Window struct{ app *App }

// PickFolder shows the native folder dialog, and returns "" if it is cancelled. Desktop only.
func (s *Window) PickFolder() (string, error) {
	if s.app.desktop == nil {
		return "", errNoDesktop
	}
	start, _ := os.UserHomeDir()
	if project := s.app.project.Load(); project != nil && project.demo == nil {
		start = filepath.Dir(project.workspace.Root())
	}
	if _, err := os.Stat(start); err != nil {
		start = "" // Wails refuses to show the dialog at a missing folder
	}
	return s.app.desktop.PickFolder(start)
}

// WebLink returns an http, https or mailto address in its escaped form, and false for any other.
func WebLink(address string) (string, bool) {
	link, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, link.Scheme) {
		return "", false
	}
	return link.String(), true
}

// OpenLink opens an http, https or mailto address in the user's browser. Desktop only.
func (s *Window) OpenLink(address string) error {
	link, ok := WebLink(address)
	switch {
	case !ok:
		return fmt.Errorf("%q is not a web or mail address, so it was not opened.", address)
	case s.app.desktop == nil:
		return errNoDesktop
	}
	return s.app.desktop.OpenLink(link)
}

// SetZoom zooms the web view itself, and reports false where the page has to zoom by its own means.
func (s *Window) SetZoom(percent int) bool {
	return s.app.desktop != nil && percent > 0 && s.app.desktop.SetZoom(percent)
}

// Close does what the window's close button does. Desktop only.
func (s *Window) Close() error {
	return s.onDesktop(func() {
		if !s.app.HoldClose() {
			s.app.desktop.Quit()
		}
	})
}

// Asking says that the page is alive and has a question before it closes, so the window has to be seen. Desktop only.
func (s *Window) Asking() error {
	return s.onDesktop(func() {
		s.app.stopWatchdog()
		s.app.Show("")
	})
}

// Quit closes the window without asking. Desktop only.
func (s *Window) Quit() error { return s.onDesktop(s.app.quit) }

func (s *Window) onDesktop(work func()) error {
	if s.app.desktop == nil {
		return errNoDesktop
	}
	work()
	return nil
}

// SetFocused says whether the window is in front, which decides on notifications.
func (s *Window) SetFocused(focused bool) {
	s.app.focused.Store(focused)
	s.app.frame.pageSeen.Store(true)
	s.app.tellTray()
	if project := s.app.project.Load(); focused && project != nil {
		// The user is back, perhaps from a terminal.
		project.checkBranch()
		s.app.push(Push{Kind: PushSettings})
	}
}

// Remembered returns what Remember stored, for the app and the open project together.
func (s *Window) Remembered() (map[string]string, error) {
	state, err := s.app.store.Preferences(store.Shelf{Kind: windowState})
	if project := s.app.project.Load(); err == nil && project != nil {
		var own map[string]string
		own, err = s.app.store.Preferences(store.Shelf{Kind: windowState, Owner: project.workspace.Root()})
		maps.Copy(state, own)
	}
	return state, err
}

// Remember stores a piece of window state, for the open project or for the whole app.
func (s *Window) Remember(key, value string, perProject bool) error {
	shelf := store.Shelf{Kind: windowState}
	if perProject {
		project := s.app.project.Load()
		if project == nil {
			return nil // state with no project to come back to
		}
		shelf.Owner = project.workspace.Root()
	}
	return s.app.store.SetPreference(shelf, key, secret.Scrub(value))
}
