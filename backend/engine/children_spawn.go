package engine

import "transom/backend/tool"

func (e *Engine) agentTools() []tool.Tool { return nil }
