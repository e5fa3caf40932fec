package engine

import (
	"slices"

	"transom/backend/agent"
	"transom/backend/recall"
	"transom/backend/tool"
	"transom/backend/tool/filetool"
	"transom/backend/tool/gittool"
	"transom/backend/tool/lsptool"
	"transom/backend/tool/sessiontool"
	"transom/backend/tool/shelltool"
	"transom/backend/tool/toolsearch"
)

type toolbox struct{ builtIn []tool.Tool }

func newToolbox(e *Engine) *toolbox {
	folder := e.options.Workspace
	return &toolbox{toolsearch.With(slices.Concat(
		filetool.All(folder, e.gate), shelltool.All(folder, e.shell), sessiontool.All(),
		gittool.All(folder, e.gate), []tool.Tool{recall.Tool(e.options.Store)}, lsptool.All(folder, e.gate, e.Languages()), e.webTools(),
	))}
}

func (t *toolbox) close() {}

func (e *Engine) stage(world *world) agent.Stage {
	return agent.Stage{Tools: e.toolbox.builtIn, World: world}
}
