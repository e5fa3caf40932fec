package config

import "transom/backend/mcp/mcpconfig"

// ServerPlaces says where the MCP servers of a project are listed. userHome may be empty.
func (c *Config) ServerPlaces(dir, userHome string) mcpconfig.Places {
	return mcpconfig.Places{Home: c.store.Home(), Project: dir, UserHome: userHome, Getenv: c.getenv, Trusted: func() bool { return c.trusts(dir) }}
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
