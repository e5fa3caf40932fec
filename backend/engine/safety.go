package engine

import (
	"path/filepath"
	"sync"

	"transom/backend/config"
	"transom/backend/permission"
	"transom/backend/sandbox"
)

// SandboxState says whether a session's commands run in a sandbox. Wanted without a Name means that the system has none.
type SandboxState struct {
	sandbox.SandboxSupport
	Wanted  bool `json:"wanted"`
	Network bool `json:"network"`
}

// Sandbox returns the state for a session, which may be empty.
func (e *Engine) Sandbox(id string) (SandboxState, error) {
	values, err := e.options.Config.Resolve(e.scope(id))
	if err != nil {
		return SandboxState{}, err
	}
	return SandboxState{SandboxSupport: sandbox.Support(), Wanted: wantsSandbox(values), Network: config.SandboxNetwork.In(values)}, nil
}

// withheld returns a test for the real paths that a session's rules keep from the model. It reads the rules at its first use.
func (e *Engine) withheld(id string) func(abs string) bool {
	test := sync.OnceValue(func() func(string) bool {
		values, err := e.options.Config.Resolve(e.scope(id))
		if err != nil {
			return func(string) bool { return true }
		}
		return e.gate.Withheld(e.policy(values))
	})
	return func(abs string) bool { return test()(abs) }
}

// mayRead reports whether a session's agent may see a file's content without asking.
func (e *Engine) mayRead(id, path string) bool {
	values, err := e.settings(id)
	return err == nil && e.gate.MayRead(e.policy(values), path)
}

func wantsSandbox(values *config.Values) bool {
	mode := config.SandboxMode.In(values)
	return mode == "on" || mode == "auto" && config.PermissionMode.In(values) == permission.Auto
}

// sandboxPolicy is nil where commands run without a sandbox.
func (e *Engine) sandboxPolicy(values *config.Values, policy permission.Policy) *sandbox.Policy {
	if !wantsSandbox(values) || sandbox.Support().Name == "" {
		return nil
	}
	folder := e.Root()
	if e.side != nil {
		// Git needs the whole checkout, also where the project is a subfolder.
		folder = filepath.Join(e.sides.shelf.Folder(), e.side.name)
	}
	return &sandbox.Policy{
		Project: folder, Writable: append(values.Folders(config.SandboxWritable), policy.Folders...), Home: e.home, Spills: e.spillDir,
		Network: config.SandboxNetwork.In(values),
	}
}
