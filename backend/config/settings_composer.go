package config

// The settings of the composer.
var (
	FollowAgent = boolean(Definition{
		Key: "editor.followAgent", Group: "Editor", Title: "Follow the agent", Default: "false",
		Description: "Show each file that the agent reads or edits, at that line. It pauses while you work in the editor.",
	})
)
