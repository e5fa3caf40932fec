package config

import (
	"cmp"
	"fmt"

	"transom/backend/mcp/mcpconfig"
	"transom/backend/shell"
)

// ServerPlaces says where the MCP servers of a project are listed. userHome may be empty.
func (c *Config) ServerPlaces(dir, userHome string) mcpconfig.Places {
	getenv := func(name string) string { return cmp.Or(c.getenv(name), shell.LoginVariable(name)) }
	return mcpconfig.Places{Home: c.store.Home(), Project: dir, UserHome: userHome, Getenv: getenv, Trusted: func() bool { return c.trusts(dir) }}
}

// ServerEditor makes the user's changes to those lists, which keep a trusted folder trusted.
func (c *Config) ServerEditor(dir, userHome string) mcpconfig.Editor {
	return mcpconfig.Editor{
		Places:  c.ServerPlaces(dir, userHome),
		SignOut: func(address string) error { return c.Tokens().Put(address, "") },
		WriteProject: func(before, after []byte, own bool, write func() error) error {
			if !own {
				return write()
			}
			return c.carryTrust(dir, before, after, write)
		},
	}
}

// TrustStamp changes with the user's answer to the question of trust. It does not look at the folder.
func (c *Config) TrustStamp(dir string) string {
	return fmt.Sprint(c.store.Preferences(trustShelf(dir)))
}
