// Package desktop is the native side of the window: its place on screen, dialogs, menus and notifications.
package desktop

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	goruntime "runtime"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/pkg/browser"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"transom/app/notifier"
	"transom/app/phrases"
	"transom/app/placement"
	"transom/app/service"
	"transom/backend/config"
	"transom/backend/shell"
)

// Window is the service.Desktop of a Wails window. Set App and Memory before Start.
type Window struct {
	App    *service.App
	Memory *placement.Memory

	ctx      atomic.Pointer[context.Context]
	quitting atomic.Bool
	notes    notifier.Notifier
	// showing orders Hide and Raise.
	showing sync.Mutex
	hidden  bool
}

// Start is Wails's OnStartup.
func (w *Window) Start(ctx context.Context) {
	go shell.AdoptLoginPath(ctx)
	adopt(ctx, w)
	w.ctx.Store(&ctx)
	// Wails takes these for the close button, which could hide the window or ask.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		w.App.End()
	}()
}

// BeforeClose is Wails's OnBeforeClose, and reports whether to go on running.
func (w *Window) BeforeClose(ctx context.Context) bool {
	if !w.quitting.Load() && w.App.HoldClose() {
		return true
	}
	w.quitting.Store(true)
	w.rememberPlace(ctx)
	w.notes.Close()
	return false
}

func (w *Window) rememberPlace(ctx context.Context) {
	if now, ok := measure(ctx); ok {
		w.Memory.Keep(w.App.Dir(), now)
	}
}

// Push sends a message to the page, while there is one.
func (w *Window) Push(push service.Push) {
	if ctx := w.ctx.Load(); ctx != nil && !w.quitting.Load() {
		runtime.EventsEmit(*ctx, "push", push)
	}
}

// OpenLink opens an address in the user's browser. Wails's own way drops those with brackets or a tilde.
func (w *Window) OpenLink(address string) error {
	if err := browser.OpenURL(address); err != nil {
		return fmt.Errorf("No browser opened %s (%w). Set a default browser, or copy the address.", address, err)
	}
	return nil
}

// SetTitle sets the title bar's text.
func (w *Window) SetTitle(title string) { runtime.WindowSetTitle(*w.ctx.Load(), title) }

// SetZoom zooms the web view, and reports false where it can't.
func (w *Window) SetZoom(percent int) bool { return zoom(float64(percent) / 100) }

// Hide takes the window off the screen and the task bar.
func (w *Window) Hide() {
	w.showing.Lock()
	defer w.showing.Unlock()
	w.rememberPlace(*w.ctx.Load())
	w.hidden = true
	runtime.WindowHide(*w.ctx.Load())
}

// Raise brings the window to the front, also if it is hidden or minimised. One that is still starting comes by itself.
func (w *Window) Raise() {
	w.showing.Lock()
	defer w.showing.Unlock()
	if ctx := w.ctx.Load(); ctx != nil && !w.quitting.Load() {
		present(*ctx, w.hidden, w.Memory.Last())
		w.hidden = false
	}
}

// Notify shows a desktop notification, without waiting for the service that shows it.
func (w *Window) Notify(note notifier.Note) { w.notes.Show(note) }

// Withdraw takes back a topic's notification.
func (w *Window) Withdraw(topic string) { w.notes.Withdraw(topic) }

// Quit closes the window without asking.
func (w *Window) Quit() {
	w.quitting.Store(true)
	runtime.Quit(*w.ctx.Load())
}

// ShowFailure says why there is no window, to a user who started Transom from a launcher.
func ShowFailure(err error) {
	notifier.ShowLast(notifier.Note{Title: phrases.CannotStart.In(phrases.Choose("", os.Getenv)), Body: err.Error()})
}

// SystemMenu is nil except on macOS, where quitting and the clipboard's shortcuts need native menus.
func SystemMenu() *menu.Menu {
	if goruntime.GOOS != "darwin" {
		return nil
	}
	return menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu(), menu.WindowMenu())
}

// Background is what shows until the page has loaded: the surface colour of the theme that the user chose.
func Background(settings *config.Config) *options.RGBA {
	if values, err := settings.Resolve(config.Scope{}); err == nil && config.Theme.In(values) == "dark" {
		return options.NewRGB(0x17, 0x18, 0x1d)
	}
	return options.NewRGB(0xff, 0xff, 0xff)
}
