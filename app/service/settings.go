package service

import (
	"time"

	"transom/backend/config"
	"transom/backend/llm/provider"
)

// A local server may have to load the model first.
const connectionTimeout = 2 * time.Minute

// Settings is the settings form and the set-up of a model.
type Settings struct{ app *App }

// SettingsView is the settings form.
type SettingsView struct {
	Settings    []config.Setting    `json:"settings"`
	ProjectFile *config.ProjectFile `json:"projectFile"`
	ModelReady  bool                `json:"modelReady"`
	Profiles    []config.Profile    `json:"profiles"`
}

func (s *Settings) scope(session string) (*config.Config, config.Scope) {
	if project := s.app.project.Load(); project != nil {
		return project.config, config.Scope{Dir: project.workspace.Root(), Session: session}
	}
	return s.app.config, config.Scope{}
}

// List returns every setting as it applies to a session, which may be empty.
func (s *Settings) List(session string) (SettingsView, error) {
	settings, scope := s.scope(session)
	values, err := settings.Resolve(scope)
	if err != nil {
		return SettingsView{}, err
	}
	profiles, err := values.Profiles()
	return SettingsView{Settings: values.DescribeAll(), ProjectFile: values.ProjectFile, ModelReady: values.ModelReady(), Profiles: profiles}, err
}

// Set checks a value and stores it in the user, project or session layer.
func (s *Settings) Set(session string, layer config.Layer, key, value string) error {
	settings, scope := s.scope(session)
	return s.changed(settings.Set(scope, layer, key, value))
}

// Unset removes a value from a layer.
func (s *Settings) Unset(session string, layer config.Layer, key string) error {
	settings, scope := s.scope(session)
	return s.changed(settings.Unset(scope, layer, key))
}

// TrustProjectFile lets the project's settings file apply until it changes.
func (s *Settings) TrustProjectFile() error {
	return s.changed(s.app.do(func(p *openProject) error { return p.config.TrustProjectFile(p.workspace.Root()) }))
}

func (s *Settings) changed(err error) error {
	s.app.push(Push{Kind: PushSettings})
	return err
}

// Presets lists the providers that Transom knows.
func (s *Settings) Presets() []provider.Preset { return provider.Presets }

// Detect finds keys in the environment and model servers on this machine.
func (s *Settings) Detect() ([]provider.Found, error) {
	values, err := s.app.config.Resolve(config.Scope{})
	if err != nil {
		return nil, err
	}
	return provider.Detect(s.app.ctx, s.app.config.Getenv, config.LocalServers(values)), nil
}

// Models lists the models at an address.
func (s *Settings) Models(connection config.Connection) ([]provider.Model, error) {
	reach, err := s.app.config.Try(s.app.ctx, connection)
	if err != nil {
		return nil, err
	}
	return provider.ListModels(s.app.ctx, reach)
}

// Test makes one small request, and fails with the cause and the way out.
func (s *Settings) Test(connection config.Connection) error {
	reach, err := s.app.config.Try(s.app.ctx, connection)
	if err != nil {
		return err
	}
	reach.StallTimeout = connectionTimeout
	_, err = provider.CheckAsUsed(s.app.ctx, reach, true)
	return err
}

// Connect stores a connection, and makes it the user's.
func (s *Settings) Connect(connection config.Connection) error {
	_, scope := s.scope("")
	return s.changed(s.app.config.Connect(s.app.ctx, scope, connection, true))
}

// SaveProfile stores a named connection, and leaves the choice of model as it is.
func (s *Settings) SaveProfile(connection config.Connection) error {
	_, scope := s.scope("")
	return s.changed(s.app.config.Connect(s.app.ctx, scope, connection, false))
}

// RemoveProfile deletes a named connection and its key.
func (s *Settings) RemoveProfile(session, name string) error {
	_, scope := s.scope(session)
	return s.changed(s.app.config.RemoveProfile(scope, name))
}

// Profiles lists the connections as the user has stored them, the default first.
func (s *Settings) Profiles() ([]config.Profile, error) {
	values, err := s.app.config.Resolve(config.Scope{})
	if err != nil {
		return nil, err
	}
	return values.Profiles()
}

// ProfileModels lists the models of a profile, as it applies to a session.
func (s *Settings) ProfileModels(session, profile string) ([]provider.Model, error) {
	settings, scope := s.scope(session)
	values, err := settings.Resolve(scope)
	if err == nil {
		values, err = values.ForModel("@" + profile)
	}
	if err != nil {
		return nil, err
	}
	return values.Models(s.app.ctx)
}

// ChooseModel stores ID, @PROFILE or ID@PROFILE in a layer.
func (s *Settings) ChooseModel(session string, layer config.Layer, name string) error {
	settings, scope := s.scope(session)
	return s.changed(settings.ChooseModel(scope, layer, name))
}

// ResetModel lets a session follow the default model again.
func (s *Settings) ResetModel(session string) error {
	settings, scope := s.scope(session)
	return s.changed(settings.ResetModel(scope))
}
