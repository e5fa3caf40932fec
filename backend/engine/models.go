package engine

import (
	"context"
	"fmt"
	"slices"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/llm"
)

// outages are the failures that another model may not have.
var outages = []event.ProblemCode{event.ProblemQuota, event.ProblemUnreachable, event.ProblemRateLimit, event.ProblemServer, event.ProblemStream}

// Model follows the settings, so a change takes effect at the next step. A fallback lasts until then, or until the run ends.
func (w *world) Model(ctx context.Context) (agent.Model, error) {
	values, err := w.engine.settings(w.session)
	if err != nil {
		return agent.Model{}, err
	}
	own, err := w.engine.ownModel(w.session, values)
	if err != nil {
		return agent.Model{}, err
	}
	if w.failed != nil && w.failed.SameModel(own) {
		if values, err = values.ForModel(config.FallbackModel.In(values)); err != nil {
			return agent.Model{}, err
		}
	} else {
		w.failed, values = nil, own
	}
	if w.current, err = w.connect(ctx, values); err != nil {
		return agent.Model{}, err
	}
	if err := w.current.limits.check(ctx); err != nil {
		return agent.Model{}, err
	}
	return w.current.model(w.engine, w.session)
}

func (w *world) connect(ctx context.Context, values *config.Values) (*connection, error) {
	if i := slices.IndexFunc(w.connections, func(c *connection) bool { return c.values.SameModel(values) }); i >= 0 {
		w.connections[i].values = values
		return w.connections[i], nil
	}
	c := w.engine.newConnection(values)
	if !w.offline {
		if err := c.unlock(ctx); err != nil {
			return nil, err
		}
		c.limits.refresh(w.ctx, c.key)
	}
	w.connections = append(w.connections, c)
	return c, nil
}

func (w *world) Limits(ctx context.Context, wait bool) event.LimitsObserved {
	return w.current.limits.Limits(ctx, wait)
}

func (w *world) Cheap(ctx context.Context) (model agent.Model, limits event.LimitsObserved, err error) {
	values, err := w.engine.settings(w.session)
	if err != nil || config.CheapModel.In(values) == "" {
		return model, limits, err
	}
	if values, err = values.ForModel(config.CheapModel.In(values)); err != nil {
		return model, limits, err
	}
	cheap, err := w.connect(ctx, values)
	if err != nil || cheap == w.current {
		return model, limits, err
	}
	limits = cheap.limits.Limits(ctx, true)
	model, err = cheap.model(w.engine, w.session)
	return model, limits, err
}

func (w *world) Adapt(failure *llm.Error) (event.ModelNoticed, bool) {
	if notice, learned := w.current.learn(w.engine.options.Store, failure); learned {
		return notice, true
	}
	fallback := config.FallbackModel.In(w.current.values)
	if w.failed != nil || fallback == "" || !slices.Contains(outages, failure.Code) {
		return event.ModelNoticed{}, false
	}
	w.failed = w.current.values
	return event.ModelNoticed{Kind: event.NoticeFallback, Text: fmt.Sprintf("%s The run goes on with the fallback model, %s.", failure.Cause, fallback)}, true
}
