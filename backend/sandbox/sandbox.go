// Package sandbox has the operating system limit what a command may write and reach.
package sandbox

// Policy is what a command may do. All paths are absolute and real.
type Policy struct {
	// Project and Writable may be written, beside temporary folders and tool caches.
	Project  string
	Writable []string
	// Home is Transom's own data, of which only Spills may be read.
	Home, Spills string
	Network      bool
}

// SandboxSupport says what this system offers. Name is empty if there is no sandbox, and Note then says why and how to get one.
type SandboxSupport struct {
	Name string `json:"name"`
	Note string `json:"note"`
}

// Support finds out once.
func Support() SandboxSupport { return SandboxSupport{} }

// Wrap returns the program and arguments that run argv under the policy. A nil policy leaves argv as it is.
func (p *Policy) Wrap(argv []string) ([]string, error) { return argv, nil }
