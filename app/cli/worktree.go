package cli

type worktreeCommand struct{}
