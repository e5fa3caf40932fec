package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/session"
	"transom/backend/tool"
	"transom/backend/tool/agenttool"
)

func (e *Engine) agentTools() []tool.Tool { return []tool.Tool{agenttool.New(e.admitChild)} }

// admitChild checks a model's call to spawn_agent against its limits.
func (e *Engine) admitChild(caller tool.Session, request agenttool.Request) (string, agenttool.Start, error) {
	id, policy := caller.ID(), caller.Policy()
	parent := e.running(id)
	values, err := e.settings(id)
	if err != nil {
		return "", nil, err
	}
	order := childOrder{Agent: request.Agent, Title: session.TitleOf(request.Prompt), Prompt: request.Prompt, Resume: request.Resume, CallID: request.CallID}
	order.Paths, order.Tags = agenttool.Subjects(request.Prompt)
	role, err := e.roleFor(parent, order)
	if err != nil {
		return "", nil, err
	}
	if most := config.AgentsMaxDepth.In(values); role.Depth > most {
		return "", nil, fmt.Errorf("no sub-agent can be started here, since agents.maxDepth is %d. Do the work yourself", most)
	}
	if err := policy.MayStart(role.Agent); err != nil {
		return "", nil, err
	}
	if err := e.checkLanguage(id, nil, map[string]string{"prompt": request.Prompt}); err != nil {
		return "", nil, err
	}
	crowded := writes(policy, role) && slices.ContainsFunc(request.Beside, func(other agenttool.Args) bool {
		role, err := e.roleFor(parent, childOrder{Agent: other.Agent, Prompt: other.Prompt, Resume: other.Resume})
		return err == nil && other.Prompt != "" && writes(policy, role)
	})
	return role.Agent, func(ctx context.Context) (event.ChildEnded, string, error) {
		if most := config.AgentsMaxPerRun.In(values); parent.place.crew.spawned.Add(1) > int64(most) {
			return event.ChildEnded{}, "", fmt.Errorf("this run has started the %d sub-agents that agents.maxPerRun allows. Do the rest yourself", most)
		}
		return e.spawn(ctx, parent, order, crowded)
	}, nil
}

// writes reports whether a child with this role could change files.
func writes(parent permission.Policy, role event.AgentAssigned) bool {
	own := parent.Delegated(nil).Capped(permission.Mode(role.Mode)).With(kit(&role, nil))
	return !own.Planning && own.Mode != permission.ReadOnly && slices.ContainsFunc([]string{"file_write", "file_patch", "notebook_edit", "shell"}, own.Has)
}

// spawn keeps writers that run at once out of each other's way: in worktrees, or where there can be none, by turns.
func (e *Engine) spawn(ctx context.Context, parent *run, order childOrder, crowded bool) (event.ChildEnded, string, error) {
	if order.Resume == "" && crowded || order.Resume != "" && e.worksApart(order.Resume) {
		if ended, note, err := e.runApart(ctx, parent, order); !errors.Is(err, errNoWorktree) || order.Resume != "" {
			return ended, note, err
		}
	}
	if crowded {
		parent.writing.Lock()
		defer parent.writing.Unlock()
	}
	ended, err := e.runChild(ctx, parent, order)
	return ended, "", err
}
