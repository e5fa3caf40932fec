package service

// Terminal is the user's shells, and the agent's background jobs.
type Terminal struct{ app *App }

// TerminalPush carries a terminal's output.
type TerminalPush struct{}

type terminals struct{}

func newTerminals(*openProject) *terminals { return &terminals{} }
func (*terminals) close()                  {}
