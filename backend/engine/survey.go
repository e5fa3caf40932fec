package engine

import "errors"

func (e *Engine) survey(active *run) error { return errors.ErrUnsupported }
