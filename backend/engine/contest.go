package engine

import "errors"

func contestCommands() []SlashCommand { return nil }

func (e *Engine) contest(active *run) error { return errors.ErrUnsupported }
