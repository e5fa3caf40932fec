package sandbox

import (
	"fmt"
	"sync"
)

var mechanisms = []mechanism{
	{Seatbelt, sync.OnceValues(probeSeatbelt), func(l layout, network bool) ([]string, error) { return seatbeltPrefix(l, network), nil }, []string{seatbeltRefusal}},
}

const remedy = "Seatbelt does not start inside another sandbox; start Transom from the Finder or a plain terminal."

func probeSeatbelt() (string, error) {
	// One rule of each kind shows that this system understands the whole profile.
	var sample layout
	for a := range hidden + 1 {
		sample.add("/private/var/empty", a)
	}
	if err := try(seatbeltPrefix(sample, false)); err != nil {
		return "", fmt.Errorf("sandbox-exec does not work here (%w)", err)
	}
	return "Commands can still read your files, see other programs' environment, Transom's included, and use the keychain and other system services. " +
		"This sandbox has not been tried on a Mac.", nil
}
