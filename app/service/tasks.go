package service

// Tasks is the open project's tasks.
type Tasks struct{ app *App }
