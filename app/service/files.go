package service

// Files creates, moves and deletes files for the explorer.
type Files struct{ app *App }
