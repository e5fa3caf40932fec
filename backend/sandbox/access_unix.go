//go:build unix

package sandbox

import (
	"errors"

	"golang.org/x/sys/unix"
)

// userCanWrite reports whether a path could be written or created outside the sandbox.
func userCanWrite(path string) bool {
	for _, nearest := range append([]string{path}, parents(path)...) {
		if err := unix.Access(nearest, unix.W_OK); !errors.Is(err, unix.ENOENT) {
			return err == nil
		}
	}
	return false
}
