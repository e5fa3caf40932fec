package testenv

import (
	"os"
	"testing"
)

// RunWithoutUserHome runs tests that open a project in their own process, out of reach of the user's skills and hooks.
func RunWithoutUserHome(m *testing.M) {
	home, err := os.MkdirTemp("", "transom-user-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for name, value := range map[string]string{"HOME": home, "USERPROFILE": home, "XDG_CONFIG_HOME": "", "APPDATA": ""} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
