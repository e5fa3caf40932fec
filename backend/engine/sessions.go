package engine

import (
	"context"
	"errors"
	"time"

	"transom/backend/store"
	"transom/backend/undo"
)

func (e *Engine) SearchSessions(context.Context, string, time.Duration) (SessionSearch, error) {
	return SessionSearch{}, errors.ErrUnsupported
}
func (e *Engine) Rename(string, string) error                   { return errors.ErrUnsupported }
func (e *Engine) Pin(string, bool) error                        { return errors.ErrUnsupported }
func (e *Engine) Delete(string) error                           { return errors.ErrUnsupported }
func (e *Engine) Restore(string) error                          { return errors.ErrUnsupported }
func (e *Engine) Purge(context.Context, ...string) error        { return errors.ErrUnsupported }
func (e *Engine) ForkAt(store.SessionInfo, int) (string, error) { return "", errors.ErrUnsupported }
func (e *Engine) EditMessage(context.Context, string, MessageEdit) (undo.RewindPlan, error) {
	return undo.RewindPlan{}, errors.ErrUnsupported
}
func (e *Engine) Expire(string) ([]store.SessionInfo, error) { return []store.SessionInfo{}, nil }
func (e *Engine) TidyInBackground()                          {}
