package engine

import (
	"errors"
	"fmt"

	"transom/backend/event"
	"transom/backend/prompt"
	"transom/backend/store"
)

// ErrNoRequest means that a session has not reached its first step.
var ErrNoRequest = errors.New("This session has sent no request yet. Resume it to take a step.")

// Inspection is what the model saw at one step.
type Inspection struct {
	Step     int            `json:"step"`
	Steps    int            `json:"steps"`
	Model    string         `json:"model"`
	TailForm event.TailForm `json:"tailForm"`
	// Bytes is the size of the body on the wire.
	Bytes int `json:"bytes"`
	// Usage is what the provider reported, if it did.
	Usage *event.Usage  `json:"usage,omitempty"`
	Zones []prompt.Zone `json:"zones"`
}

// Inspect returns a step's request by zone; step 0 is the latest. It needs no project, only the log.
func Inspect(db *store.Store, session string, step int) (*Inspection, error) {
	found, err := findStep(db, session, step)
	if err != nil {
		return nil, err
	}
	built := prompt.Build(found.before)
	inspection := &Inspection{
		Step: found.request.Step, Steps: found.steps, Model: found.request.Model,
		TailForm: built.TailForm(), Bytes: found.request.Bytes, Zones: built.Zones(),
	}
	if found.usage.InputTokens > 0 {
		inspection.Usage = &found.usage
	}
	return inspection, nil
}

// RawRequest returns a step's request body byte for byte; step 0 is the latest.
func RawRequest(db *store.Store, session string, step int) ([]byte, error) {
	found, err := findStep(db, session, step)
	if err != nil {
		return nil, err
	}
	return db.RequestBody(found.request.Body)
}

type foundStep struct {
	request event.RequestSent
	before  []event.Event
	usage   event.Usage
	steps   int
}

func findStep(db *store.Store, session string, step int) (found foundStep, err error) {
	events, err := db.Events(session, 0)
	if err != nil {
		return found, err
	}
	for i, e := range events {
		switch data := e.Data.(type) {
		case event.RequestSent:
			if found.steps = data.Step; step == 0 || step == data.Step {
				found.request, found.before, found.usage = data, events[:i], event.Usage{}
			}
		case event.AssistantMessage:
			if data.Step == found.request.Step {
				found.usage = data.Usage
			}
		}
	}
	switch {
	case found.steps == 0:
		return found, ErrNoRequest
	case found.before == nil:
		return found, fmt.Errorf("This session has no step %d. Give a step from 1 to %d.", step, found.steps)
	}
	return found, nil
}
