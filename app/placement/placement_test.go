package placement

import (
	"image"
	"testing"

	"transom/backend/store"
)

func TestAWindowStaysOnAScreen(t *testing.T) {
	screens := []image.Rectangle{image.Rect(0, 30, 1920, 1080), image.Rect(-1280, 0, 0, 720)}
	for name, each := range map[string]struct {
		place Place
		want  image.Rectangle
	}{
		"in place":             {Place{X: 100, Y: 50, Width: 1100, Height: 700}, image.Rect(100, 50, 1200, 750)},
		"over an edge":         {Place{X: 1500, Y: 0, Width: 1100, Height: 700}, image.Rect(820, 30, 1920, 730)},
		"too big for a second": {Place{X: -1200, Y: 10, Width: 1400, Height: 900}, image.Rect(-1280, 0, 0, 720)},
		"on an unplugged one":  {Place{X: 4000, Y: 50, Width: 1120, Height: 650}, image.Rect(400, 230, 1520, 880)},
		"new":                  {Place{Width: 1120, Height: 650, Centred: true}, image.Rect(400, 230, 1520, 880)},
	} {
		if got := each.place.Within(screens); got != each.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestEachProjectHasItsPlace(t *testing.T) {
	db, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	shop := Recall(db, "/shop")
	shop.Keep("/shop", Place{X: 10, Y: 20, Width: 1100, Height: 700})
	shop.Keep("/shop", Place{Width: 1920, Height: 1080, Maximised: true})
	Recall(db, "/blog").Keep("/blog", Place{X: 5, Y: 5, Width: 1200, Height: 800})
	Recall(db, "").store("/damaged", placeKey, Place{Width: -1})

	for dir, want := range map[string]Place{
		"/shop":    {X: 10, Y: 20, Width: 1100, Height: 700, Maximised: true},
		"/blog":    {X: 5, Y: 5, Width: 1200, Height: 800},
		"/new":     {Width: 1200, Height: 800, Centred: true},
		"/damaged": {Width: LeastWidth, Height: LeastHeight},
	} {
		if got := Recall(db, dir).Last(); got != want {
			t.Errorf("%s: got %+v", dir, got)
		}
	}
}
