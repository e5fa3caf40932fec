package ipc

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
)

func TestAProjectHasOneWindowOnEachDisplay(t *testing.T) {
	// Too long for the address of a socket.
	home := filepath.Join(t.TempDir(), strings.Repeat("long ", 25)+"home")
	claim := func(display string) error {
		place, err := At(home, func(string) string { return display })
		if err != nil {
			t.Fatal(err)
		}
		held, err := place.Claim("/shop", "", func(string) bool { return true })
		if err == nil {
			t.Cleanup(func() { _ = held.Close() })
		}
		return err
	}
	for _, each := range []struct {
		display string
		want    error
	}{{":1", nil}, {":1.0", ErrRaised}, {":2", nil}} {
		if err := claim(each.display); !errors.Is(err, each.want) {
			t.Fatalf("on %s: got %v", each.display, err)
		}
	}
}
