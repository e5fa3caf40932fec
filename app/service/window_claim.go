package service

import (
	"errors"
	"io"
	"log/slog"
	"sync"

	"transom/app/ipc"
	"transom/backend/workspace"
)

// claims keeps a project to one window. In a browser it has no place, and does nothing.
type claims struct {
	place *ipc.Place

	mu   sync.Mutex
	root string
	held io.Closer
}

// Launch opens dir, before the page is shown. If that fails, the page shows why.
func (a *App) Launch(dir string) { _ = a.LaunchOnce(dir, "") }

// LaunchOnce is Launch on a session, if one is given. It fails only with ipc.ErrRaised or ipc.ErrNoAnswer: another window has dir.
func (a *App) LaunchOnce(dir, session string) error {
	if session != "" {
		a.Request(session)
	}
	err := a.enter(dir, session)
	if hasWindow(err) {
		return err
	}
	if err != nil {
		a.launchProblem = err.Error()
	}
	return nil
}

func hasWindow(err error) bool {
	return errors.Is(err, ipc.ErrRaised) || errors.Is(err, ipc.ErrNoAnswer)
}

// enter opens a folder here, unless it has another window, which it then raises.
func (a *App) enter(dir, session string) error {
	a.claims.mu.Lock()
	defer a.claims.mu.Unlock()
	folder, err := workspace.Open(dir)
	if err != nil {
		return err
	}
	root := folder.Root()
	if a.claims.place == nil || root == a.claims.root {
		return a.openFolder(root)
	}
	claim, err := a.claims.place.Claim(root, session, a.Show)
	if hasWindow(err) {
		return err
	}
	if err != nil {
		slog.Warn("Other windows will not find this one", "error", err)
	}
	err = a.openFolder(root)
	if a.isOpen(root) {
		claim, a.claims.held, a.claims.root = a.claims.held, claim, root
	}
	if claim != nil {
		_ = claim.Close() // the system would drop it anyway
	}
	return err
}

func (a *App) isOpen(root string) bool {
	project := a.project.Load()
	return project != nil && project.workspace.Root() == root
}

// releaseLeft gives up the claim on a project that is no longer open.
func (a *App) releaseLeft() {
	a.claims.mu.Lock()
	defer a.claims.mu.Unlock()
	if a.claims.held != nil && !a.isOpen(a.claims.root) {
		_ = a.claims.held.Close() // the system would drop it anyway
		a.claims.held, a.claims.root = nil, ""
	}
}

// Raise brings up the window that has a folder open, this one included, and reports whether there is one.
func (s *Window) Raise(dir string) (bool, error) {
	folder, err := workspace.Open(dir)
	if err != nil {
		return false, err
	}
	place := s.app.claims.place
	return s.app.isOpen(folder.Root()) || place != nil && place.Raise(folder.Root(), ""), nil
}

// OpenNew opens another window, on a folder unless dir is empty. A folder that has a window gets no second. Desktop only.
func (s *Window) OpenNew(dir string) error {
	if s.app.desktop == nil {
		return errNoDesktop
	}
	if dir != "" {
		if raised, err := s.Raise(dir); raised || err != nil {
			return err
		}
	}
	window, err := ipc.Detached(ipc.DesktopProgram, dir)
	if err == nil {
		err = window.Start()
	}
	if err == nil {
		go func() { _ = window.Wait() }()
	}
	return err
}
