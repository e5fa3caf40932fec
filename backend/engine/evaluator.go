package engine

import "transom/backend/agent"

func (e *Engine) evaluator(active *run) agent.Overseer { return nil }
