package engine

import "transom/backend/tool"

func (e *Engine) webTools() []tool.Tool { return nil }
