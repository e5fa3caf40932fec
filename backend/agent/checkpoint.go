package agent

import (
	"context"
	"fmt"

	"transom/backend/checkpoint"
	"transom/backend/event"
	"transom/backend/session"
)

// beginCheckpoint returns nil for a call that can change no file.
func (c *call) beginCheckpoint(ctx context.Context) (*checkpoint.Span, error) {
	intent := c.action.Intent
	work := checkpoint.Work{Session: c.agent.Log.ID(), CallID: c.ID}
	switch {
	case intent.Effect == event.EffectWrite:
		for _, part := range intent.Each() {
			work.Paths = append(work.Paths, part.Path)
		}
	case intent.Effect == event.EffectRun && c.ruling.By != event.ByNature:
		work.Expected = c.agent.Gate.Footprint(intent)
	case intent.Effect == event.EffectCall && !intent.Harmless:
	default:
		return nil, nil
	}
	// What a job changed while the model wrote this call belongs before it in the log.
	if err := CatchUp(ctx, c.agent.Checkpoints, c.agent.Log); err != nil {
		return nil, err
	}
	span, err := c.agent.Checkpoints.Begin(ctx, work)
	if err != nil {
		return nil, fmt.Errorf("this call was not run, because no checkpoint could be taken before it: %w", err)
	}
	return span, nil
}

func (c *call) endCheckpoint(span *checkpoint.Span) error {
	if span == nil {
		return nil
	}
	changed, err := span.End()
	if err != nil {
		return checkpointProblem(err)
	}
	if changed == nil {
		return nil
	}
	c.agent.Checker.Changed(changed.Changes)
	return c.agent.Log.Append(*changed)
}

// CatchUp records what the session's background jobs and interrupted calls have changed.
func CatchUp(ctx context.Context, checkpoints *checkpoint.Recorder, log *session.Log) error {
	late, err := checkpoints.CatchUp(ctx, log.ID())
	if err != nil {
		return checkpointProblem(err)
	}
	for _, changed := range late {
		if err := log.Append(changed); err != nil {
			return err
		}
	}
	return nil
}

func checkpointProblem(err error) error {
	return &event.Problem{
		Code:   event.ProblemInternal,
		Cause:  fmt.Sprintf("A checkpoint could not be taken: %v.", err),
		Remedy: "Check that Transom's data folder is writable and its disk has space, then go on.",
	}
}
