package service

import (
	"context"
	"time"

	"transom/backend/declared"
)

// declarationsPatience bounds the wait for a list that is only shown once it is whole.
const declarationsPatience = 3 * time.Second

// FoundDeclarations are some of the declarations that fit, or all of them if Complete.
type FoundDeclarations struct {
	Declarations []declared.Declaration `json:"declarations"`
	Complete     bool                   `json:"complete"`
}

// DeclaredIn guesses what a file's text declares.
func (s *Find) DeclaredIn(path, text string) []declared.Declaration { return declared.In(path, text) }

// Declarations guesses which of the project's declarations have a text in their name. It cuts the call before it short.
func (s *Find) Declarations(text string) (FoundDeclarations, error) {
	return withProject(s.app, func(p *openProject) (FoundDeclarations, error) {
		ctx, stop := context.WithTimeout(p.app.ctx, declarationsPatience)
		defer stop()
		if earlier := p.finder.stopDeclarations.Swap(&stop); earlier != nil {
			(*earlier)()
		}
		found, complete, err := declared.Named(ctx, p.workspace.Root(), text)
		return FoundDeclarations{found, complete}, err
	})
}
