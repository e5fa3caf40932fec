package service

// Agents is the open project's agents.
type Agents struct{ app *App }
