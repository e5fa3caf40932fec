// Package desktop is the native side of the window: dialogs, menus and notifications.
package desktop

import (
	"context"
	goruntime "runtime"
	"sync/atomic"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"transom/app/service"
	"transom/backend/config"
	"transom/backend/shell"
)

// Window is the service.Desktop of a Wails window. Its zero value is ready for Start.
type Window struct {
	ctx      atomic.Pointer[context.Context]
	quitting atomic.Bool
}

// Start is Wails's OnStartup.
func (w *Window) Start(ctx context.Context) {
	w.ctx.Store(&ctx)
	go shell.AdoptLoginPath(ctx)
}

// BeforeClose returns Wails's OnBeforeClose, which keeps the window open while hold says so.
func (w *Window) BeforeClose(hold func() bool) func(context.Context) bool {
	return func(context.Context) bool {
		if !w.quitting.Load() && hold() {
			return true
		}
		w.quitting.Store(true)
		return false
	}
}

// Push sends a message to the page, while there is one.
func (w *Window) Push(push service.Push) {
	if ctx := w.ctx.Load(); ctx != nil && !w.quitting.Load() {
		runtime.EventsEmit(*ctx, "push", push)
	}
}

// PickFolder shows the system's folder dialog.
func (w *Window) PickFolder(start string) (string, error) {
	return runtime.OpenDirectoryDialog(*w.ctx.Load(), runtime.OpenDialogOptions{Title: "Open Folder", DefaultDirectory: start, CanCreateDirectories: true})
}

// PickFiles shows the system's dialog for opening files.
func (w *Window) PickFiles(title, pattern string) ([]string, error) {
	return runtime.OpenMultipleFilesDialog(*w.ctx.Load(), runtime.OpenDialogOptions{
		Title: title, ShowHiddenFiles: true, Filters: []runtime.FileFilter{{DisplayName: pattern, Pattern: pattern}},
	})
}

// PickSaveFile shows the system's dialog for saving a file, which asks before it replaces one.
func (w *Window) PickSaveFile(title, name string) (string, error) {
	return runtime.SaveFileDialog(*w.ctx.Load(), runtime.SaveDialogOptions{Title: title, DefaultFilename: name, CanCreateDirectories: true})
}

// OpenLink opens an address in the user's browser.
func (w *Window) OpenLink(address string) { runtime.BrowserOpenURL(*w.ctx.Load(), address) }

// SetTitle sets the title bar's text.
func (w *Window) SetTitle(title string) { runtime.WindowSetTitle(*w.ctx.Load(), title) }

// Quit closes the window without asking.
func (w *Window) Quit() {
	w.quitting.Store(true)
	runtime.Quit(*w.ctx.Load())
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
