package service

// Contests is the open project's contests.
type Contests struct{ app *App }
