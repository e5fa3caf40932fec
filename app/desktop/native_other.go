//go:build !linux

package desktop

import (
	"context"
	"image"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"transom/app/placement"
)

// adopt restores the place. Wails moves a window only within the screen that it is on.
func adopt(ctx context.Context, w *Window) {
	place := w.Memory.Last()
	screens, _ := runtime.ScreenGetAll(ctx) // with none, the window stays centred
	for _, screen := range screens {
		if screen.IsCurrent {
			bounds := place.Within([]image.Rectangle{image.Rect(0, 0, screen.Size.Width, screen.Size.Height)})
			runtime.WindowSetSize(ctx, bounds.Dx(), bounds.Dy())
			runtime.WindowSetPosition(ctx, bounds.Min.X, bounds.Min.Y)
		}
	}
	if place.Maximised {
		runtime.WindowMaximise(ctx)
	}
}

func measure(ctx context.Context) (now placement.Place, ok bool) {
	now.X, now.Y = runtime.WindowGetPosition(ctx)
	now.Width, now.Height = runtime.WindowGetSize(ctx)
	now.Maximised = runtime.WindowIsMaximised(ctx)
	return now, !runtime.WindowIsMinimised(ctx) && !runtime.WindowIsFullscreen(ctx)
}

func present(ctx context.Context, _ bool, _ placement.Place) {
	if runtime.WindowIsMinimised(ctx) {
		runtime.WindowUnminimise(ctx)
	}
	runtime.WindowShow(ctx)
}

func zoom(float64) bool { return false }

// nameButtons leaves the buttons in the system's language.
func nameButtons(_, _ string) {}
