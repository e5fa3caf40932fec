package service

// Language is the project's language servers.
type Language struct{ app *App }

// LanguagePush carries news from a language server.
type LanguagePush struct{}

type languages struct{}

func newLanguages(*openProject) *languages { return &languages{} }
func (*languages) changed([]string)        {}
func (*languages) close()                  {}
