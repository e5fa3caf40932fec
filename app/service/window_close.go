package service

import (
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"transom/app/bus"
	"transom/app/phrases"
	"transom/backend/config"
)

// The texts of a closing push. With none, the page asks if work would be lost, and then quits.
const (
	closingHidden = "hidden" // the window goes on in the tray, so only store its state
	closingNow    = "now"    // store, and quit without a question
)

// pagePatience is how long the page may take to close or to ask, before it counts as hung.
const pagePatience = 3 * time.Second

// frame is the state of the native window.
type frame struct {
	// pageSeen is set once the page is up. Before that it has nothing to lose.
	pageSeen, closed atomic.Bool
	hidden           atomic.Bool

	// mu orders hiding against the loss of the tray, so that a hidden window always has its icon.
	mu          sync.Mutex
	trayVisible bool
	explained   bool
	watchdog    *time.Timer
}

// HoldClose is the close button, and reports whether the process goes on for now.
// During a run the window hides in the tray, if there is one. Otherwise the page stores its state and quits.
func (a *App) HoldClose() bool {
	switch {
	case !a.frame.pageSeen.Load():
		a.frame.closed.Store(true)
		return false
	case a.busy() && a.hide():
		a.push(Push{Kind: PushClosing, Text: closingHidden})
	default:
		a.askToQuit()
	}
	return true
}

// End closes the window without a question, as at logout.
func (a *App) End() {
	a.push(Push{Kind: PushClosing, Text: closingNow})
	time.AfterFunc(pagePatience/2, a.quit)
}

// Show brings the window to the front, on a session if one is given. It reports false if the window has closed.
func (a *App) Show(session string) bool {
	if a.frame.closed.Load() {
		return false
	}
	if session != "" {
		a.Request(session) // for a page that does not listen yet
		a.push(Push{Kind: PushShow, Text: session})
	}
	a.frame.mu.Lock()
	defer a.frame.mu.Unlock()
	a.raise()
	return true
}

func (a *App) raise() {
	a.frame.hidden.Store(false)
	a.desktop.Withdraw("")
	a.desktop.Raise()
}

func (a *App) busy() bool {
	project := a.project.Load()
	return project != nil && project.engine.Busy()
}

func (a *App) hide() bool {
	a.frame.mu.Lock()
	defer a.frame.mu.Unlock()
	if !a.frame.trayVisible {
		return false
	}
	a.frame.hidden.Store(true)
	a.desktop.Hide()
	if !a.frame.explained && windowSetting(a, config.Notifications.In) {
		a.frame.explained = true
		a.notify("", phrases.StillWorking, phrases.HowToReturn, bus.Line(filepath.Base(a.Dir()), maxNotificationBytes))
	}
	return true
}

func (a *App) setTrayVisible(visible bool) {
	a.frame.mu.Lock()
	defer a.frame.mu.Unlock()
	a.frame.trayVisible = visible
	if !visible && a.frame.hidden.Load() && !a.frame.closed.Load() {
		a.raise()
	}
}

func (a *App) askToQuit() {
	a.frame.mu.Lock()
	if a.frame.watchdog == nil {
		a.frame.watchdog = time.AfterFunc(pagePatience, a.closeHungPage)
	}
	a.frame.mu.Unlock()
	a.push(Push{Kind: PushClosing})
}

func (a *App) stopWatchdog() {
	a.frame.mu.Lock()
	defer a.frame.mu.Unlock()
	if a.frame.watchdog != nil {
		a.frame.watchdog.Stop()
		a.frame.watchdog = nil
	}
}

func (a *App) closeHungPage() {
	defer a.stopWatchdog()
	project := a.project.Load()
	atStake := project != nil && (project.hasUnsaved.Load() || project.engine.Busy())
	if !atStake || a.Show("") && a.desktop.ConfirmClose() {
		a.quit()
	}
}

func (a *App) quit() {
	a.stopWatchdog()
	if !a.frame.closed.Swap(true) {
		a.desktop.Quit()
	}
}
