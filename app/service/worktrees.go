package service

// Worktrees is the open project's worktrees.
type Worktrees struct{ app *App }
