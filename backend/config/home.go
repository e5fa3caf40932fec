package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Home returns the folder for all user data: TRANSOM_HOME, or where the system keeps such things.
func Home(getenv func(string) string) (string, error) {
	if home := getenv("TRANSOM_HOME"); home != "" {
		return home, nil
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("There is no home folder for Transom's data (%w). Set TRANSOM_HOME to a folder.", err)
	}
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(cmp.Or(getenv("LOCALAPPDATA"), user), "Transom"), nil
	case "darwin":
		return filepath.Join(user, "Library", "Application Support", "Transom"), nil
	default:
		return filepath.Join(cmp.Or(getenv("XDG_DATA_HOME"), filepath.Join(user, ".local", "share")), "transom"), nil
	}
}

// UserHome is the user's own folder, where other programs keep skills, hooks and servers. It is empty if there is none.
func UserHome() string {
	home, _ := os.UserHomeDir()
	return home
}
