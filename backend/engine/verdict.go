package engine

import (
	"context"
	"slices"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/tool/reviewtool"
)

const verdictReminder = "You ended without a verdict. Call " + reviewtool.Name + " now."

// projectChecks has none if the settings can't be read, which a run reports by itself.
func (e *Engine) projectChecks(id string) []string {
	values, err := e.settings(id)
	if err != nil {
		return nil
	}
	return config.Checks.In(values)
}

// runJudge runs a child that has review_submit, and reminds it once if it ends without a verdict.
// With none even then the verdict is nil, which is no approval; ended says whether the child failed.
func (e *Engine) runJudge(ctx context.Context, parent *run, order childOrder) (verdict *event.ReviewSubmitted, ended event.ChildEnded, err error) {
	order.Tools = append(slices.Clone(order.Tools), reviewtool.Name)
	for range 2 {
		if ended, err = e.runChild(ctx, parent, order); err != nil {
			return nil, ended, err
		}
		if verdict, err = e.lastVerdict(ended.Child); verdict != nil || err != nil || ended.Status != event.StatusDone {
			break
		}
		order.Resume, order.Session, order.Prompt, order.Checks = ended.Child, "", verdictReminder, nil
	}
	return verdict, ended, err
}

// lastVerdict returns the last verdict of a child's latest run, or nil. One from an earlier run was on other work.
func (e *Engine) lastVerdict(child string) (*event.ReviewSubmitted, error) {
	events, err := e.options.Store.Events(child, 0)
	for _, each := range slices.Backward(events) {
		switch data := each.Data.(type) {
		case event.ReviewSubmitted:
			return &data, nil
		case event.RunStarted:
			return nil, nil
		}
	}
	return nil, err
}
