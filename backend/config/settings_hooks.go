package config

// The settings of hooks.
var (
	Hooks = boolean(Definition{
		Key: "hooks.enabled", Group: "Agent", Title: "Hooks", Default: "true",
		Description: "Run your own commands around calls, messages and compactions.",
	})
	ClaudeHooks = boolean(Definition{
		Key: "hooks.claudeCode", Group: "Agent", Title: "Claude Code's hooks", Default: "true",
		Description: "Also run the hooks in your own and the project's .claude folder.",
	})
)

// EverTrusted reports whether the user has said yes to the folder, as it is now or as it was before.
func (v *Values) EverTrusted() bool {
	stored, err := v.config.store.Preferences(trustShelf(v.dir))
	return v.config.trustAll || err != nil || everTrusted(stored)
}
