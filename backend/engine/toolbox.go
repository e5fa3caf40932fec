package engine

import (
	"context"
	"slices"
	"strings"
	"sync"

	"transom/backend/agent"
	"transom/backend/event"
	"transom/backend/permission"
	"transom/backend/recall"
	"transom/backend/tool"
	"transom/backend/tool/filetool"
	"transom/backend/tool/gittool"
	"transom/backend/tool/lsptool"
	"transom/backend/tool/reviewtool"
	"transom/backend/tool/sessiontool"
	"transom/backend/tool/shelltool"
	"transom/backend/tool/toolsearch"
)

// toolbox is Transom's own tools, the skills' and the servers', as they are at each moment.
type toolbox struct {
	*toolRecord
	engine  *Engine
	builtIn []tool.Tool
	fixed   []event.ToolSpec

	mu sync.Mutex
	// served is the index of the list of the servers' tools that was seen last.
	served     toolsearch.Index
	servedFrom []tool.Tool
}

func newToolbox(e *Engine) *toolbox {
	folder := e.options.Workspace
	t := &toolbox{toolRecord: newToolRecord(e), engine: e}
	t.builtIn = slices.Concat(
		filetool.All(folder, e.gate), shelltool.All(folder, e.shell), sessiontool.All(),
		gittool.All(folder, e.gate), []tool.Tool{recall.Tool(e.options.Store)}, lsptool.All(folder, e.gate, e.Languages()), e.webTools(),
		e.agentTools(), []tool.Tool{reviewtool.Tool().Deferred("review", "")}, e.todoTools(), e.planTools(), e.knowledgeTools(),
		toolsearch.Tools(t.awaitStock),
	)
	for _, each := range t.builtIn {
		if each.Group == "" {
			t.fixed = append(t.fixed, each.Spec)
		}
	}
	return t
}

func (e *Engine) stage(world *world) agent.Stage {
	if role := e.role(world.session); role != nil && role.Bare {
		return agent.Stage{Tools: e.toolsOf(world), World: bareWorld{world}}
	}
	return agent.Stage{Tools: e.toolsOf(world), World: world}
}

func (t *toolbox) Find(ctx context.Context, name string) *tool.Tool {
	if own := t.own(name); own != nil {
		return own
	}
	t.awaitOwners(ctx, name)
	return named(t.engine.servers.ready(), name)
}

func (t *toolbox) own(name string) *tool.Tool {
	if builtIn := named(t.builtIn, name); builtIn != nil {
		return builtIn
	}
	return named(t.engine.skills.tools(), name)
}

func named(tools []tool.Tool, name string) *tool.Tool {
	for i := range tools {
		if tools[i].Spec.Name == name {
			return &tools[i]
		}
	}
	return nil
}

func (t *toolbox) awaitOwners(ctx context.Context, name string) {
	if server := t.engine.servers.owner(name); server != "" {
		t.engine.servers.await(ctx, server)
	}
}

func (t *toolbox) Advice(policy permission.Policy, name string) string {
	if server := t.engine.servers.owner(name); server != "" {
		if why := t.engine.servers.absent(server); len(why) > 0 {
			return " " + strings.TrimSuffix(why[0], ".") + "."
		}
	}
	return t.stock(policy).Near(name)
}

func (t *toolbox) awaitStock(ctx context.Context, policy permission.Policy, names ...string) toolsearch.Stock {
	servers := t.engine.servers
	var concerned []string
	all := len(names) == 0
	for _, name := range names {
		if server := servers.owner(name); server != "" {
			concerned = append(concerned, server)
		} else if t.own(name) == nil {
			all = true // it may be any server's, without its prefix
		}
	}
	if all {
		concerned = nil
	} else if concerned == nil {
		return t.stock(policy)
	}
	servers.await(ctx, concerned...)
	stock := t.stock(policy)
	stock.Absent = servers.absent(concerned...)
	return stock
}

func (t *toolbox) stock(policy permission.Policy) toolsearch.Stock {
	offers := t.engine.gate.Offers(policy)
	return toolsearch.Stock{
		Index: t.index(), Use: t.use(), Instructions: t.engine.servers.instructions,
		Offers: func(each *tool.Tool) bool { return offers(toolsearch.Server(each), each.Spec.Name) },
	}
}

func (t *toolbox) index() toolsearch.Index {
	own, ready := toolsearch.NewIndex(t.builtIn, t.engine.skills.tools()), t.engine.servers.ready()
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(ready) != len(t.servedFrom) || len(ready) > 0 && &ready[0] != &t.servedFrom[0] {
		t.served, t.servedFrom = toolsearch.NewIndex(ready), ready
	}
	return append(own, t.served...)
}
