package fuzzy

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMatchedMarksTheBestLetters(t *testing.T) {
	for _, c := range []struct {
		query, path string
		want        []int
	}{
		{"cart", "cart/a_cart.go", []int{7, 8, 9, 10}},
		{"fb", "fabricBox.ts", []int{0, 6}},
		{"go src", "src/a.go", []int{0, 1, 2, 6, 7}},
		{"s/a", "src/a.go", []int{0, 3, 4}},
		{"😀я", "x😀Я.md", []int{1, 2, 3}},
	} {
		if got := New(c.query).Matched(c.path); !slices.Equal(got, c.want) {
			t.Errorf("%q in %s: got %v, want %v", c.query, c.path, got, c.want)
		}
	}
}

func TestAPathFitsExactlyIfItHoldsTheLettersInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		query, path := rapid.StringMatching(`[abAя/_]{1,4}`).Draw(t, "query"), rapid.StringMatching(`[abABяЯ/_]{0,12}`).Draw(t, "path")
		rest, fits := strings.ToLower(path), true
		for _, letter := range strings.ToLower(query) {
			if _, rest, fits = strings.Cut(rest, string(letter)); !fits {
				break
			}
		}
		m := New(query)
		if got := m.ScorePath(path) > 0; got != fits || fits && len(m.Matched(path)) != units(query) {
			t.Fatalf("fits %v, got %v with %v", fits, got, m.Matched(path))
		}
	})
}

func TestFitsWellRejectsChance(t *testing.T) {
	for path, want := range map[string]bool{"src/cart.go": true, "shoppingcart.go": true, "scalarset.go": false, "cart/index.go": false} {
		if New("cart").FitsWell(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}
