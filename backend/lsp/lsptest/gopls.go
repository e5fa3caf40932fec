// Package lsptest sets up the real gopls for tests.
package lsptest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Module is the go.mod of a test's project.
const Module = "module shop\n\ngo 1.22\n"

// Env returns the variables that keep gopls off the network and out of the user's folders. It fails the test unless gopls is on the PATH.
func Env(t *testing.T) []string {
	t.Helper()
	if _, err := exec.LookPath("gopls"); err != nil {
		t.Fatal("gopls is not on the PATH. `make test-go` provides it.")
	}
	home := t.TempDir()
	telemetry := filepath.Join(home, "go", "telemetry")
	if err := os.MkdirAll(telemetry, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(telemetry, "mode"), []byte("off"), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{
		"XDG_CONFIG_HOME=" + home, "GOPLSCACHE=" + filepath.Join(home, "gopls"), "GOMODCACHE=" + filepath.Join(home, "modules"),
		"GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=", "GOWORK=off",
	}
}

// Gopls gives the test's own process that environment.
func Gopls(t *testing.T) {
	t.Helper()
	for _, variable := range Env(t) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
}
