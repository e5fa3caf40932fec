package service

// Knowledge is the open project's knowledge.
type Knowledge struct{ app *App }
