package engine

import (
	"errors"
	"fmt"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/session"
)

// Proposal is a file's text now, and as a waiting edit would leave it.
type Proposal struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Consent is the user's yes to a waiting call.
type Consent struct {
	CallID string `json:"callId"`
	// Hunks, unless empty, are the only hunks of the edit's diff to apply, counted from 0.
	Hunks []int `json:"hunks"`
	// Text, unless null, is the whole file as the user wants it.
	Text *string `json:"text"`
	Note string  `json:"note"`
	// Rules are added to permission.allow in Layer.
	Rules []string     `json:"rules"`
	Layer config.Layer `json:"layer,omitempty"`
}

// Proposal returns both sides of the edit that a session waits on.
func (e *Engine) Proposal(id, callID string) (Proposal, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	question, err := e.question(id, callID)
	if err != nil {
		return Proposal{}, err
	}
	edit := question.Action.Edit
	if edit == nil {
		return Proposal{}, errNoEdit
	}
	return Proposal{Path: question.Action.Intent.Path, Before: edit.Before, After: edit.After}, nil
}

var errNoEdit = errors.New("This call is not an edit of one file, so it can only be allowed or refused as a whole.")

func (r *run) asking(question *agent.Question) (settled func()) {
	r.questions.Store(question.CallID, question)
	return func() { r.questions.Delete(question.CallID) }
}

func (e *Engine) question(id, callID string) (*agent.Question, error) {
	if active := e.runs[id]; active != nil {
		found, _ := active.questions.Load(callID)
		if question, waits := found.(*agent.Question); waits {
			return question, nil
		}
	}
	return nil, session.ErrNotWaiting
}

// Allow lets a waiting call run. If it fails, the call still waits.
func (e *Engine) Allow(id string, consent Consent) error {
	return e.withLog(id, func(log *session.Log, _ bool) error {
		question, err := e.question(id, consent.CallID)
		if err != nil {
			return err
		}
		decision := event.PermissionDecided{CallID: consent.CallID, Allowed: true, Note: consent.Note}
		if decision.Amended, err = amend(question, consent); err != nil {
			return err
		}
		if len(consent.Rules) > 0 {
			if err := e.options.Config.AddRules(e.scope(id), consent.Layer, consent.Rules); err != nil {
				return err
			}
			decision.Rules, decision.Layer = consent.Rules, string(consent.Layer)
		}
		return log.Settle(consent.CallID, decision)
	})
}

// amend prepares the edit as the user wants it, if that differs from what was proposed.
func amend(question *agent.Question, consent Consent) (how event.Amendment, err error) {
	edit, text := question.Action.Edit, ""
	switch {
	case consent.Text == nil && len(consent.Hunks) == 0:
		return "", nil
	case edit == nil:
		return "", errNoEdit
	case consent.Text != nil:
		how, text = event.AmendedText, *consent.Text
	default:
		how = event.AmendedHunks
		if text, err = diff.Take(edit.Before, edit.After, consent.Hunks); err != nil {
			return "", err
		}
	}
	if text == edit.After {
		return "", nil
	}
	if question.Amended, err = edit.Amend(text); err != nil {
		return "", fmt.Errorf("Your version can't be written: %w.", err)
	}
	return how, nil
}
