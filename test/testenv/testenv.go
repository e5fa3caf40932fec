// Package testenv sets the stage for tests that run Transom as a process.
package testenv

import (
	"os"
	"slices"
	"strings"
	"testing"

	"transom/backend/llm/scripted"
	"transom/backend/workspace/workspacetest"
)

// Stage is a scratch home and project with a scripted model.
type Stage struct {
	workspacetest.Project
	// Home is Transom's, and UserHome stands in for the user's own, with its skills and hooks.
	Home, UserHome string
	Model          *scripted.Server
	// Env reaches that model and nothing else: no provider, keychain, language server, display or session bus of the user's.
	Env []string
}

// New makes a project of the given files, and a model that plays the replies.
func New(t testing.TB, files map[string]string, replies ...scripted.Reply) *Stage {
	stage := &Stage{Project: workspacetest.New(t, files), Home: t.TempDir(), UserHome: t.TempDir()}
	var err error
	stage.Model, err = scripted.Start(replies...)
	stage.Must(err)
	t.Cleanup(stage.Model.Close)
	stage.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return strings.HasPrefix(name, "TRANSOM_") || strings.HasSuffix(name, "_API_KEY") || strings.HasSuffix(name, "DISPLAY") || strings.HasPrefix(name, "DBUS_")
	})
	stage.Env = append(stage.Env, "TRANSOM_HOME="+stage.Home, "TRANSOM_KEYCHAIN=off", "TRANSOM_LOCAL_SERVERS=none", "TRANSOM_LANGUAGE_SERVERS=false",
		"TRANSOM_BASE_URL="+stage.Model.URL, "TRANSOM_MODEL="+scripted.Model,
		"HOME="+stage.UserHome, "USERPROFILE="+stage.UserHome, "XDG_CONFIG_HOME=", "APPDATA=")
	return stage
}
