// Package placement remembers where each project's window was, and keeps it on a screen.
package placement

import (
	"encoding/json"
	"image"
	"log/slog"
	"sync"

	"transom/backend/store"
)

// The smallest window that the page is designed for.
const (
	LeastWidth  = 1024
	LeastHeight = 640
)

const (
	placeKey = "window.place"
	// sizeKey is the latest of any window, for a project that has had none.
	sizeKey = "window.size"
)

// Place is a window's bounds when it is not maximised, and whether it is. A Centred one has no X and Y yet.
type Place struct {
	X, Y, Width, Height int
	Maximised           bool `json:",omitempty"`
	Centred             bool `json:",omitempty"`
}

// Within returns the bounds, shrunk and moved to lie on the screen that has most of them, or else centred on the first.
func (p Place) Within(screens []image.Rectangle) image.Rectangle {
	wanted := image.Rect(p.X, p.Y, p.X+p.Width, p.Y+p.Height)
	if len(screens) == 0 {
		return wanted
	}
	screen, most := screens[0], 0
	for _, each := range screens {
		if shared := each.Intersect(wanted); !p.Centred && shared.Dx()*shared.Dy() > most {
			screen, most = each, shared.Dx()*shared.Dy()
		}
	}
	size := image.Pt(min(p.Width, screen.Dx()), min(p.Height, screen.Dy()))
	corner := screen.Min.Add(screen.Size().Sub(size).Div(2))
	if most > 0 {
		corner = image.Pt(min(max(p.X, screen.Min.X), screen.Max.X-size.X), min(max(p.Y, screen.Min.Y), screen.Max.Y-size.Y))
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// Memory is one window's place. It is safe for concurrent use.
type Memory struct {
	db *store.Store

	mu   sync.Mutex
	last Place
	dir  string
}

// Recall returns the place of a project's window; dir is empty for a window without one.
func Recall(db *store.Store, dir string) *Memory {
	memory := &Memory{db: db, last: Place{Width: 1360, Height: 860, Centred: true}}
	for _, from := range [][2]string{{"", sizeKey}, {dir, placeKey}} {
		state, _ := db.Preferences(store.Shelf{Kind: store.WindowState, Owner: from[0]}) // the default will do
		var place Place
		if json.Unmarshal([]byte(state[from[1]]), &place) == nil {
			place.Width, place.Height = max(place.Width, LeastWidth), max(place.Height, LeastHeight)
			memory.last = place
		}
	}
	return memory
}

// Last returns the place as it was last recalled or kept.
func (m *Memory) Last() Place {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.last
}

// Keep stores where the window of dir is now. A maximised one keeps the size that it would go back to.
func (m *Memory) Keep(dir string, now Place) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if now.Maximised {
		screen := image.Rect(now.X, now.Y, now.X+now.Width, now.Y+now.Height)
		normal := m.last.Within([]image.Rectangle{screen})
		now = Place{X: normal.Min.X, Y: normal.Min.Y, Width: normal.Dx(), Height: normal.Dy(), Maximised: true}
	}
	if now == m.last && dir == m.dir {
		return
	}
	m.last, m.dir = now, dir
	m.store(dir, placeKey, now)
	m.store("", sizeKey, Place{Width: now.Width, Height: now.Height, Centred: true})
}

func (m *Memory) store(owner, key string, place Place) {
	value, _ := json.Marshal(place) // it has only numbers and flags
	if err := m.db.SetPreference(store.Shelf{Kind: store.WindowState, Owner: owner}, key, string(value)); err != nil {
		slog.Warn("The window's place could not be stored", "error", err)
	}
}
