package engine

import (
	"context"
	"errors"

	"transom/backend/undo"
)

var errPending = errors.New("pending")

func (e *Engine) PlanRewind(ctx context.Context, id string, request undo.RewindRequest) (undo.RewindPlan, error) {
	return undo.RewindPlan{}, errPending
}
func (e *Engine) Rewind(ctx context.Context, id string, request undo.RewindRequest) (undo.RewindPlan, error) {
	return undo.RewindPlan{}, errPending
}
func (e *Engine) Review(ctx context.Context, id string) (undo.Review, error) {
	return undo.Review{}, errPending
}
func (e *Engine) ReviewFile(id, path string) (undo.FileReview, error) {
	return undo.FileReview{}, errPending
}
func (e *Engine) SettleReview(id string, request undo.ReviewRequest) error { return errPending }
func (e *Engine) Blame(path string) ([]undo.BlameSpan, error)              { return nil, errPending }
func (e *Engine) Audit(id string) ([]undo.AuditEntry, error)               { return nil, errPending }
