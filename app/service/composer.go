package service

import (
	"context"
	"sync"

	"transom/backend/engine"
	"transom/backend/event"
	"transom/backend/mention"
)

// Composer prices what a message mentions, and rewrites a selection.
type Composer struct {
	app *App
	// rewrites has a *stoppable for each rewrite, by the page's name for it.
	rewrites sync.Map
}

type stoppable struct {
	ctx  context.Context
	stop context.CancelFunc
}

// Mentions returns the pieces of a draft that name a file, a folder, an excerpt or a resource.
func (s *Composer) Mentions(draft string) ([]string, error) {
	return withProject(s.app, func(p *openProject) ([]string, error) {
		pieces := []string{}
		for _, ref := range p.engine.Mentions(draft) {
			pieces = append(pieces, ref.Written)
		}
		return pieces, nil
	})
}

// Resources returns those of the MCP servers that an @ with this query could name.
func (s *Composer) Resources(session, query string, limit int) ([]engine.ResourceOption, error) {
	return withProject(s.app, func(p *openProject) ([]engine.ResourceOption, error) {
		return p.engine.Of(session).Resources(session, query, limit)
	})
}

// Price says what each of those pieces, or an image's, would add to the next request.
func (s *Composer) Price(session string, pieces []string) ([]engine.MentionPrice, error) {
	return withProject(s.app, func(p *openProject) ([]engine.MentionPrice, error) {
		return p.engine.Of(session).Price(session, pieces)
	})
}

// PriceExcerpt is Price for text that is not kept yet.
func (s *Composer) PriceExcerpt(session string, excerpt mention.Excerpt) (engine.MentionPrice, error) {
	return withProject(s.app, func(p *openProject) (engine.MentionPrice, error) {
		return p.engine.Of(session).PriceExcerpt(session, excerpt)
	})
}

// Keep stores a selection or other text, and returns the piece that names it in a message.
func (s *Composer) Keep(session string, excerpt mention.Excerpt) (string, error) {
	return withProject(s.app, func(p *openProject) (string, error) { return p.engine.Of(session).KeepExcerpt(session, excerpt) })
}

// Rewrite asks the model for other lines. Its text streams as deltas that have name in place of a session.
func (s *Composer) Rewrite(name, session string, request engine.RewriteRequest) (engine.RewriteReply, error) {
	work := s.rewrite(name)
	defer s.rewrites.Delete(name)
	defer work.stop()
	return withProject(s.app, func(p *openProject) (engine.RewriteReply, error) {
		return p.engine.Of(session).Rewrite(work.ctx, session, request, func(text string) {
			s.app.push(Push{Kind: PushDelta, Delta: &event.Delta{Session: name, Kind: event.DeltaText, Text: text}})
		})
	})
}

// StopRewrite ends a rewrite, also one whose call it has overtaken.
func (s *Composer) StopRewrite(name string) { s.rewrite(name).stop() }

func (s *Composer) rewrite(name string) *stoppable {
	fresh := new(stoppable)
	fresh.ctx, fresh.stop = context.WithCancel(s.app.ctx)
	kept, known := s.rewrites.LoadOrStore(name, fresh)
	if known {
		fresh.stop()
	}
	work, _ := kept.(*stoppable)
	return work
}
