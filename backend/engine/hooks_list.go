package engine

import (
	"transom/backend/located"
	"transom/backend/secret"
)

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
	list := HookList{Hooks: []HookInfo{}, Faults: []located.Fault{}}
	all, err := e.hooks.declared("", e.hooks.read())
	if err != nil {
		return list, err
	}
	list.OffBy = all.offBy()
	for _, file := range all.files {
		list.Faults = append(list.Faults, file.Faults...)
		for _, each := range file.Hooks {
			list.Hooks = append(list.Hooks, HookInfo{
				Event: string(each.Event), Matcher: each.Matcher, Command: secret.Scrub(each.Command), TimeoutSeconds: each.Timeout.Seconds(),
				File: each.File, Line: each.Line, Withheld: file.project && !all.trusted(),
			})
		}
	}
	return list, nil
}
