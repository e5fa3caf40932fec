package event

// HookRan is one run of a hook.
type HookRan struct {
	Event string `json:"event"`
}

func (HookRan) Type() Type { return "hook_ran" }
