// Package mcpconfig reads, edits and imports the files that list MCP servers.
package mcpconfig

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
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

// The scopes.
const (
	User    Scope = "user"
	Project Scope = "project"
)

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

// Load reads both files. A project's server replaces the user's of the same name once the folder is trusted.
func Load(places Places) (config Config) {
	for _, scope := range []Scope{User, Project} {
		entries, faults := places.entries(scope)
		config.Faults = append(config.Faults, faults...)
		untrusted := scope == Project && len(entries) > 0 && !places.Trusted()
		for _, entry := range entries {
			server := places.read(entry, scope, untrusted)
			if server.Fault != nil {
				config.Faults = append(config.Faults, server.Fault)
			}
			if i := slices.IndexFunc(config.Servers, func(other Server) bool { return other.Name == server.Name }); i < 0 {
				config.Servers = append(config.Servers, server)
			} else if !untrusted {
				config.Servers[i] = server
			}
		}
	}
	slices.SortFunc(config.Servers, func(a, b Server) int { return strings.Compare(a.Name, b.Name) })
	return config
}

func (p Places) entries(scope Scope) ([]located.Value, []*located.Fault) {
	root, fault := located.ReadJSON(p.Path(scope), p.shownPath(scope), maxFileBytes)
	if fault != nil {
		return nil, []*located.Fault{fault}
	}
	return entriesOf(root)
}

// listNames are the members of a file that hold its servers. A file with neither is itself the list.
var listNames = []string{"mcpServers", "servers"}

func isList(member located.Value) bool {
	return located.Value{Kind: located.Object, Items: []located.Value{member}}.Get(listNames...).Name != ""
}

// entriesOf returns a file's servers. Of two with one name, the later counts.
func entriesOf(root located.Value) (entries []located.Value, faults []*located.Fault) {
	lists := slices.DeleteFunc(slices.Clone(root.Items), func(member located.Value) bool { return !isList(member) })
	if len(lists) == 0 {
		root.Items = slices.DeleteFunc(slices.Clone(root.Items), func(member located.Value) bool { return member.Name == "$schema" || member.Name == "inputs" })
		lists = []located.Value{root}
	}
	for _, list := range lists {
		if list.Kind != located.Object && list.Kind != located.Absent {
			faults = append(faults, list.Fault(`List the servers by name, as in {"mcpServers": {"NAME": {"command": "…"}}}.`))
			continue
		}
		for _, entry := range list.Items {
			if len(entries) == maxServers || len(faults) >= maxServers {
				return entries, append(faults, entry.Fault("A file can list %d servers. Remove some: those from here on are left out.", maxServers))
			}
			if i := slices.IndexFunc(entries, func(other located.Value) bool { return other.Name == entry.Name }); i >= 0 {
				faults = append(faults, entries[i].Fault("%s: Line %d has this name too, and is the one that counts. Rename or remove one.", shownName(entry.Name), entry.Line))
				entries = slices.Delete(entries, i, i+1)
			}
			entries = append(entries, entry)
		}
	}
	return entries, faults
}
