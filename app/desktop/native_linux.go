package desktop

/*
#cgo pkg-config: gtk+-3.0 webkit2gtk-4.1
#include "native_linux.h"
*/
import "C"

import (
	"context"
	"image"
	"runtime/cgo"
	"strings"
	"time"

	"transom/app/placement"
	"transom/app/service"
)

const (
	pageAddress = "wails://wails/"
	// settling lets a drag end, and a change of size and of state both arrive.
	settling = 300 * time.Millisecond
)

// These belong to GTK's thread.
var (
	adopted *Window
	settled *time.Timer
)

// onMain does a job on GTK's thread, and reports false if there is no web view to do it to.
func onMain(job func()) bool {
	done := make(chan bool)
	handle := cgo.NewHandle(func(found bool) {
		if found {
			job()
		}
		done <- found
	})
	defer handle.Delete()
	C.transom_on_main(C.uintptr_t(handle))
	return <-done
}

//export transomRun
func transomRun(job C.uintptr_t, found C.int) { cgo.Handle(job).Value().(func(bool))(found != 0) }

//export transomMoved
func transomMoved() { settled.Reset(settling) }

//export transomMayNavigate
func transomMayNavigate(target *C.char, byUser C.int) bool {
	address, _, _ := strings.Cut(C.GoString(target), "#")
	if address == pageAddress || address == "about:srcdoc" {
		return true
	}
	if link, ok := service.WebLink(C.GoString(target)); ok && byUser != 0 {
		go func() {
			if err := adopted.OpenLink(link); err != nil {
				adopted.Push(service.Push{Kind: service.PushNotice, Text: err.Error()})
			}
		}()
	}
	return false
}

// adopt restores the window's place and follows it from now on, and keeps the web view on the page.
func adopt(ctx context.Context, w *Window) {
	place := w.Memory.Last()
	// Not waited for: GTK's loop is not running yet, and the page may call as soon as it is.
	go onMain(func() {
		adopted, settled = w, time.AfterFunc(settling, func() { w.rememberPlace(ctx) })
		put(place)
		C.transom_adopt()
	})
}

func put(place placement.Place) {
	var screens []image.Rectangle
	var area C.GdkRectangle
	for C.transom_work_area(C.int(len(screens)), &area) != 0 {
		screens = append(screens, image.Rect(int(area.x), int(area.y), int(area.x+area.width), int(area.y+area.height)))
	}
	bounds := place.Within(screens)
	var maximised C.gboolean
	if place.Maximised {
		maximised = C.TRUE
	}
	C.transom_place(C.GdkRectangle{C.int(bounds.Min.X), C.int(bounds.Min.Y), C.int(bounds.Dx()), C.int(bounds.Dy())},
		C.int(min(placement.LeastWidth, bounds.Dx())), C.int(min(placement.LeastHeight, bounds.Dy())), maximised)
}

func measure(context.Context) (now placement.Place, ok bool) {
	onMain(func() {
		var bounds C.GdkRectangle
		var maximised C.gboolean
		ok = C.transom_measure(&bounds, &maximised) != 0
		now = placement.Place{X: int(bounds.x), Y: int(bounds.y), Width: int(bounds.width), Height: int(bounds.height), Maximised: maximised != 0}
	})
	return now, ok
}

func present(_ context.Context, hidden bool, place placement.Place) {
	onMain(func() {
		if hidden { // a window manager forgets such a window
			put(place)
		}
		C.transom_present()
	})
}

func zoom(level float64) bool { return onMain(func() { C.transom_zoom(C.double(level)) }) }

func nameButtons(accept, cancel string) {
	onMain(func() { C.transom_name_buttons(C.CString(accept), C.CString(cancel)) })
}
