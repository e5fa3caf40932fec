// Package mcpconfig reads, edits and imports the files that list MCP servers.
package mcpconfig

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"transom/backend/located"
)

// The files, in Transom's home and in a project.
const (
	UserFile    = "mcp.json"
	ProjectFile = ".mcp.json"
)

const (
	maxFileBytes = 512 << 10
	maxServers   = 200
)

// Scope says whose file holds a server.
type Scope string

// The scopes, of which a later one wins. Local is the user's own for one project, and lies in their file.
const (
	User    Scope = "user"
	Project Scope = "project"
	Local   Scope = "local"
)

var scopes = []Scope{User, Project, Local}

// Transport is how a server is spoken to.
type Transport string

// The transports.
const (
	Stdio Transport = "stdio"
	HTTP  Transport = "http"
	SSE   Transport = "sse"
)

// OAuth has the settings for signing in, which most servers don't need.
type OAuth struct {
	ClientID, ClientSecret string
	Scopes                 []string
	CallbackPort           int
}

// Connection is how to reach a server, with all variables filled in. It holds secrets, and is never shown.
type Connection struct {
	Transport Transport
	// Guessed is set if the entry names no transport, so that an address that refuses HTTP may be tried with SSE.
	Guessed bool
	Command string
	Args    []string
	// Env has NAME=value for each variable that is added to the server's environment.
	Env []string
	// Dir is absolute.
	Dir     string
	URL     string
	Headers map[string]string
	OAuth   OAuth
}

// Server is an entry of a file. Unless it Runs, its Connection has no more than the transport.
type Server struct {
	Connection
	Name  string
	Scope Scope
	File  string
	Line  int
	// Target is the command line or the address as it may be shown: as written, with secrets masked.
	Target string
	// Hint has words by which a search should find the server's tools.
	Hint string
	// Timeout bounds a call. It is 0 if the entry sets none.
	Timeout  time.Duration
	Disabled bool
	// Untrusted is set for a project's server while its folder is not trusted.
	Untrusted bool
	Fault     *located.Fault
}

// Runs reports whether the server should be started.
func (s Server) Runs() bool { return !s.Disabled && !s.Untrusted && s.Fault == nil }

// Places says where the files are and what their variables stand for.
type Places struct {
	// Home is Transom's, Project is the project's root, and UserHome is the user's own folder, or empty.
	Home, Project, UserHome string
	Getenv                  func(string) string
	// Trusted is asked only if the project has servers.
	Trusted func() bool
}

// Path returns the file of a scope.
func (p Places) Path(scope Scope) string {
	if scope == Project {
		return filepath.Join(p.Project, ProjectFile)
	}
	return filepath.Join(p.Home, UserFile)
}

func (p Places) shownPath(scope Scope) string {
	if scope == Project {
		return ProjectFile
	}
	return p.Path(scope)
}

// Stamp changes when either file does. It is empty if there is neither.
func (p Places) Stamp() (stamp string) {
	for _, scope := range []Scope{User, Project} {
		if info, err := os.Stat(p.Path(scope)); err == nil {
			stamp += fmt.Sprint(scope, " ", info.Size(), info.ModTime().UnixNano(), ";")
		}
	}
	return stamp
}

// Config is what both files say.
type Config struct {
	// Servers are in the order of their names, each of which is there once. Broken ones are among them.
	Servers []Server
	// Faults are those of the files and those of the servers.
	Faults []*located.Fault
}

// Find returns the server that has a name.
func (c Config) Find(name string) (Server, error) {
	names := make([]string, len(c.Servers))
	for i, server := range c.Servers {
		if names[i] = server.Name; server.Name == name {
			return server, nil
		}
	}
	if len(names) == 0 {
		return Server{}, fmt.Errorf("There is no MCP server named %q. Add one with `transom mcp add`.", name)
	}
	return Server{}, fmt.Errorf("There is no MCP server named %q. Choose from: %s.", name, strings.Join(names, ", "))
}

// Running is Find for a server that Runs, and else says why it does not.
func (c Config) Running(name string) (Server, error) {
	server, err := c.Find(name)
	switch {
	case server.Fault != nil:
		err = server.Fault
	case server.Untrusted:
		err = fmt.Errorf("%s is in %s, and this folder is not trusted. Trust it first.", name, ProjectFile)
	case server.Disabled:
		err = fmt.Errorf("%s is switched off. Switch it on first.", name)
	}
	return server, err
}
