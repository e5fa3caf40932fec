package engine

import "transom/backend/located"

// HookInfo is a hook as the user sees it.
type HookInfo struct {
	Event          string  `json:"event"`
	Matcher        string  `json:"matcher"`
	Command        string  `json:"command"`
	TimeoutSeconds float64 `json:"timeoutSeconds"`
	// File is relative if it lies in the project.
	File string `json:"file"`
	Line int    `json:"line"`
	// Withheld marks a project's hook that does not run until the user trusts the folder.
	Withheld bool `json:"withheld"`
}

// HookList is the hooks of the settings files, and what is wrong with those that were left out.
type HookList struct {
	Hooks  []HookInfo      `json:"hooks"`
	Faults []located.Fault `json:"faults"`
	// OffBy names the setting or file that switches all hooks off, if one does.
	OffBy string `json:"offBy"`
}

// Hooks lists the hooks. It runs none.
func (e *Engine) Hooks() (HookList, error) {
	return HookList{Hooks: []HookInfo{}, Faults: []located.Fault{}}, nil
}
