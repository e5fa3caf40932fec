package permission

import "transom/backend/event"

// Rule is a line of permission.allow, permission.ask or permission.deny, with the settings layer that holds it.
type Rule struct {
	Text  string
	Layer string
}

// Policy is what the user's settings say, at the moment of one call.
type Policy struct {
	Mode             Mode
	Allow, Ask, Deny []Rule
	// Planning is set in Plan mode, in which nothing may be changed, whatever the mode and the rules allow.
	Planning bool
	// Unasked is set for a read-only sub-agent of an agent in auto mode. It reaches the web and servers' reading tools as freely as that one.
	Unasked bool
	// Folders are the real paths that the user added to the project.
	Folders []string
	// Servers, unless it is nil, names the only MCP servers that may be used, as an active skill asks.
	Servers []string
	// Subagents are what the active skills say of sub-agents. All of them hold.
	Subagents []event.Delegation
	// Kits limit the tools of a sub-agent. All of them hold.
	Kits []Kit
	// Trusted reports whether the user trusts the folder. It may take a moment, and nil stands for no.
	Trusted func() bool
}
