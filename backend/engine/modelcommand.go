package engine

import (
	"fmt"
	"strings"

	"transom/backend/config"
	"transom/backend/session"
)

// changeModel is /model. With no name it only says where things stand.
func changeModel(e *Engine, log *session.Log, name string) (string, error) {
	if name != "" {
		scope := e.scope(log.ID())
		if err := e.options.Config.ChooseModel(scope, config.LayerSession, name); err != nil {
			return "", err
		}
	}
	values, err := e.settings(log.ID())
	if err != nil {
		return "", err
	}
	current := fmt.Sprintf("%s at %s", config.Model.In(values), config.BaseURL.In(values))
	if name != "" {
		return "This session uses " + current + " from the next request on.", nil
	}
	profiles, err := values.Profiles()
	lines := []string{"The model is " + current + ".", "Change it with /model ID, /model @PROFILE or /model ID@PROFILE.", "", "Profiles:"}
	for _, profile := range profiles {
		lines = append(lines, fmt.Sprintf("  @%s  %s at %s", profile.Name, profile.Model, profile.BaseURL))
	}
	return strings.Join(lines, "\n"), err
}
