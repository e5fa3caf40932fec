package mcp

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"transom/backend/mcp/mcpconfig"
)

// launchers let the folder in which they start decide what runs, by its node_modules, .npmrc, uv.toml or Python modules.
var launchers = []string{"npx", "npm", "pnpm", "pnpx", "yarn", "bun", "bunx", "deno", "uv", "uvx", "pipx", "poetry", "python", "py", "go", "cargo", "cmd", "env"}

// ClearOfUntrusted moves a server that starts in every project to the user's own folder, if it could run the code of an untrusted one.
func ClearOfUntrusted(server mcpconfig.Server, places mcpconfig.Places) mcpconfig.Server {
	program, _, _ := strings.Cut(strings.ToLower(filepath.Base(server.Command)), ".")
	if server.Scope != mcpconfig.User || server.Dir != places.Project || !slices.Contains(launchers, strings.TrimRight(program, "0123456789")) || places.Trusted() {
		return server
	}
	server.Dir, server.Args = cmp.Or(places.UserHome, places.Home), slices.Clone(server.Args)
	for i, arg := range server.Args {
		if arg == "." || strings.HasPrefix(arg, "./") {
			server.Args[i] = filepath.Join(places.Project, arg)
		}
	}
	return server
}
