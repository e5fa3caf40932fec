package engine

import (
	"context"
	"errors"

	"transom/backend/event"
	"transom/backend/tool"
)

// children schedules the sub-agents of one project.
type children struct{ engine *Engine }

func newChildren(e *Engine) *children { return &children{engine: e} }

// childOrder is work for a sub-agent.
type childOrder struct {
	Agent, Title string
	// Prompt is its message. With none, no model is asked, and only Checks run.
	Prompt string
	// Resume is an earlier child to go on with.
	Resume string
	CallID string
	// Session is the id for a new child, if the caller must know it beforehand.
	Session string
	// Model outranks the routes, for which Paths and Tags say what the work is about.
	Model       string
	Paths, Tags []string
	// Tools are given to it besides its agent's, and sent in its prefix.
	Tools []string
	// In is the engine of the worktree to work in. If it is nil, the child works where its parent does.
	In *Engine
	// Checks run in its folder once it is done.
	Checks []string
}

// runChild waits for a free place, runs a child to its end, and records both in the parent's log.
// A child that fails is no error: its status says so.
func (e *Engine) runChild(ctx context.Context, parent *run, order childOrder) (event.ChildEnded, error) {
	return event.ChildEnded{}, errors.ErrUnsupported
}

func (e *Engine) agentTools() []tool.Tool { return nil }
