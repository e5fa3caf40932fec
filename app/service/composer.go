package service

// Composer prices what a message mentions, and rewrites a selection.
type Composer struct{ app *App }
