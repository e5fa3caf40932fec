// Package sandboxtest sets up tests of confined commands.
package sandboxtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/sandbox"
)

// Mechanisms are those of all systems.
var Mechanisms = []string{sandbox.Bubblewrap, sandbox.Landlock, sandbox.Seatbelt}

// Each runs a test for each mechanism, and skips those that do not work here.
func Each(t *testing.T, test func(t *testing.T, mechanism string)) {
	for _, name := range Mechanisms {
		t.Run(name, func(t *testing.T) {
			Need(t, name)
			test(t, name)
		})
	}
}

// Need skips a test unless the mechanism works here. An empty name stands for any.
func Need(t testing.TB, mechanism string) {
	t.Helper()
	if err := sandbox.Check(mechanism); err != nil {
		t.Skip(err)
	}
}

// Outside returns a new folder that a sandbox does not open, as it does the test's temporary folders.
func Outside(t testing.TB) string {
	t.Helper()
	here, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	for _, parent := range []string{here, home} {
		parent, err := filepath.EvalSymlinks(parent)
		if err != nil || isTemporary(parent) {
			continue
		}
		if dir, err := os.MkdirTemp(parent, ".sandbox-test-"); err == nil {
			t.Cleanup(func() { os.RemoveAll(dir) })
			return dir
		}
	}
	t.Skip("needs a writable folder that is not temporary")
	return ""
}

func isTemporary(dir string) bool {
	cache, _ := os.UserCacheDir()
	for _, temporary := range []string{os.TempDir(), "/tmp", "/var/tmp", "/dev/shm", cache} {
		if temporary, err := filepath.EvalSymlinks(temporary); err == nil && strings.HasPrefix(dir+"/", temporary+"/") {
			return true
		}
	}
	return false
}
