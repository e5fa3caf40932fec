package config

// The settings of worktrees.
var (
	WorktreeSetup = text(KindText, Definition{
		Key: "worktree.setup", Group: "Agent", Title: "Set-up of a worktree",
		Description: "The command that prepares each new worktree, such as npm ci. $TRANSOM_PROJECT_DIR is your own folder, to copy ignored files from.",
	}, anyText)
	WorktreeSetupTimeout = integer(Definition{
		Key: "worktree.setupTimeoutMs", Group: "Agent", Title: "Time for a worktree's set-up", Default: "600000", Advanced: true,
		Description: "How long the set-up command may take, in milliseconds.",
	}, 100, 7_200_000)
)
