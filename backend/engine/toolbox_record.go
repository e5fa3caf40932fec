package engine

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"transom/backend/secret"
	"transom/backend/store"
	"transom/backend/tool"
	"transom/backend/tool/toolsearch"
)

const (
	// toolRecordDelay gathers the calls of many steps into one write.
	toolRecordDelay   = time.Second
	maxRememberedSpec = 8 << 10
)

// toolRecord counts calls in memory, and stores them while no step waits.
type toolRecord struct {
	engine *Engine

	// saving keeps a reader from missing counts that are on their way to the store.
	saving sync.Mutex

	mu      sync.Mutex
	unsaved map[string]store.ToolUse
	due     bool
}

func newToolRecord(e *Engine) *toolRecord {
	return &toolRecord{engine: e, unsaved: map[string]store.ToolUse{}}
}

func (r *toolRecord) Count(called *tool.Tool, use store.ToolUse) {
	if spec := called.Spec; toolsearch.Server(called) != "" && len(spec.Description)+len(spec.Parameters) <= maxRememberedSpec {
		encoded, _ := json.Marshal(spec) // without it, the tool is sent natively only once its server is up
		use.Spec = secret.Scrub(string(encoded))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsaved[called.Spec.Name] = r.unsaved[called.Spec.Name].Plus(use)
	if !r.due {
		r.due = true
		r.engine.chores.start(r.saveSoon)
	}
}

// saveSoon saves at once when the engine closes.
func (r *toolRecord) saveSoon(ctx context.Context) error {
	select {
	case <-time.After(toolRecordDelay):
		defer r.engine.options.ExtensionsChanged()
	case <-ctx.Done():
	}
	r.saving.Lock()
	defer r.saving.Unlock()
	r.mu.Lock()
	added := r.unsaved
	r.unsaved, r.due = map[string]store.ToolUse{}, false
	r.mu.Unlock()
	return r.engine.options.Store.AddToolUse(r.engine.ProjectRoot(), added)
}

// use is each tool's record in this project. It only orders tools, so a store that can't be read stops nothing here.
func (r *toolRecord) use() map[string]store.ToolUse {
	r.saving.Lock()
	defer r.saving.Unlock()
	all, _ := r.engine.options.Store.ToolUse(r.engine.ProjectRoot())
	r.mu.Lock()
	defer r.mu.Unlock()
	for name, use := range r.unsaved {
		all[name] = all[name].Plus(use)
	}
	return all
}
