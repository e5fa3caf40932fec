package service

import (
	"cmp"
	"context"
	"time"

	"transom/backend/config"
	"transom/backend/llm"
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
}

// Connection is a way to a model. With no APIKey, the key that already belongs to that address is used.
type Connection struct {
	BaseURL string `json:"baseUrl"`
	APIKey  string `json:"apiKey"`
	Model   string `json:"model"`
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
	return SettingsView{Settings: values.DescribeAll(), ProjectFile: values.ProjectFile, ModelReady: values.ModelReady()}, nil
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
func (s *Settings) Models(connection Connection) ([]provider.Model, error) {
	ctx, cancel := context.WithTimeout(s.app.ctx, connectionTimeout)
	defer cancel()
	connection, err := s.complete(connection)
	if err != nil {
		return nil, err
	}
	return provider.ListModels(ctx, connection.BaseURL, connection.APIKey)
}

// Test makes one small request, and fails with the cause and the way out.
func (s *Settings) Test(connection Connection) error {
	connection, err := s.complete(connection)
	if err != nil {
		return err
	}
	return provider.Check(s.app.ctx, llm.Config{BaseURL: connection.BaseURL, APIKey: connection.APIKey, Model: connection.Model, StallTimeout: connectionTimeout})
}

// Connect stores a connection in the user layer.
func (s *Settings) Connect(connection Connection) error {
	connection, err := s.complete(connection)
	if _, invalid := config.Model.Check(connection.Model); err != nil || invalid != nil {
		return cmp.Or(err, invalid)
	}
	_, scope := s.scope("")
	return s.changed(s.app.config.Connect(scope, connection.BaseURL, connection.Model, connection.APIKey))
}

// complete checks a connection and fills in its key. The stored key never goes to another address.
func (s *Settings) complete(connection Connection) (_ Connection, err error) {
	if connection.BaseURL, err = config.BaseURL.Check(connection.BaseURL); err != nil {
		return connection, err
	}
	if connection.APIKey, err = config.APIKey.Check(connection.APIKey); err != nil || connection.APIKey != "" {
		return connection, err
	}
	values, err := s.app.config.Resolve(config.Scope{})
	if err != nil {
		return connection, err
	}
	if config.BaseURL.In(values) == connection.BaseURL {
		connection.APIKey, err = values.Secret(s.app.ctx)
	} else {
		connection.APIKey = s.app.config.ProviderKey(connection.BaseURL)
	}
	return connection, err
}
