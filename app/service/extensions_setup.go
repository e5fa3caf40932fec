package service

import (
	"context"
	"errors"
	"fmt"

	"transom/backend/engine"
)

// signIn is a visit to a server's page that the user has yet to finish. err is set once ended is closed.
type signIn struct {
	cancel context.CancelFunc
	ended  chan struct{}
	err    error
}

// change has the page look at the servers and at the folder's trust again, also after a failure, which may have done a part.
func (s *Extensions) change(work func(*engine.Engine) error) error {
	defer s.app.push(Push{Kind: PushSettings})
	return s.app.do(func(p *openProject) error { return work(p.engine) })
}

// Add adds all servers that the draft names or none, and returns their names.
func (s *Extensions) Add(draft engine.McpDraft) (names []string, err error) {
	err = s.change(func(e *engine.Engine) (err error) {
		names, err = e.AddServers(draft)
		return err
	})
	return names, err
}

// Remove deletes a server's entry from its file.
func (s *Extensions) Remove(server string) error {
	return s.change(func(e *engine.Engine) error { return e.RemoveServer(server) })
}

// SetEnabled switches a server on or off in its file.
func (s *Extensions) SetEnabled(server string, enabled bool) error {
	return s.change(func(e *engine.Engine) error { return e.EnableServer(server, enabled) })
}

// Restart connects to a server anew, without waiting for it.
func (s *Extensions) Restart(server string) error {
	return s.change(func(e *engine.Engine) error { return e.RestartServer(server) })
}

// Importable lists the servers of other programs.
func (s *Extensions) Importable() (engine.McpOffers, error) {
	return withProject(s.app, func(p *openProject) (engine.McpOffers, error) { return p.engine.ImportableServers(), nil })
}

// Import adds those with these ids.
func (s *Extensions) Import(ids []string) error {
	return s.change(func(e *engine.Engine) error {
		_, err := e.ImportServers(ids)
		return err
	})
}

// BeginSignIn ends any earlier sign-in, and returns the page to sign in on, or "" if there is no need of one.
func (s *Extensions) BeginSignIn(server string) (string, error) {
	ctx, cancel := context.WithCancel(s.app.ctx)
	begun, pages := &signIn{cancel: cancel, ended: make(chan struct{})}, make(chan string)
	if earlier := s.signIn.Swap(begun); earlier != nil {
		earlier.cancel()
		<-earlier.ended // it may hold the port
	}
	open := func(address string) error {
		link, ok := WebLink(address)
		if !ok {
			return fmt.Errorf("%q is not a web or mail address, so it was not opened.", address)
		}
		select {
		case pages <- link:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	go func() {
		defer cancel()
		defer close(begun.ended)
		err := s.change(func(e *engine.Engine) error { return e.SignInServer(ctx, server, open) })
		if !errors.Is(ctx.Err(), context.Canceled) {
			begun.err = err
		}
	}()
	select {
	case page := <-pages:
		return page, nil
	case <-begun.ended:
		return "", begun.err
	}
}

// AwaitSignIn returns once the user has signed in, or has cancelled.
func (s *Extensions) AwaitSignIn() error {
	begun := s.signIn.Load()
	if begun == nil {
		return nil
	}
	<-begun.ended
	return begun.err
}

// CancelSignIn stops waiting for the user.
func (s *Extensions) CancelSignIn() {
	if begun := s.signIn.Load(); begun != nil {
		begun.cancel()
	}
}

// SignOut forgets a server's tokens.
func (s *Extensions) SignOut(server string) error {
	return s.change(func(e *engine.Engine) error { return e.SignOutServer(s.app.ctx, server) })
}
