package engine

import (
	"encoding/json"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
)

const blankKey = "blank"

// blankMode is the mode of the window's session while that has no event. It is kept beside the log, so that choosing one lists no session.
type blankMode struct {
	Session string         `json:"session"`
	Mode    event.WorkMode `json:"mode"`
}

func (e *Engine) blankShelf() store.Shelf {
	return store.Shelf{Kind: "mode", Owner: e.project().Root()}
}

func (e *Engine) blankMode() (kept blankMode) {
	if own := e.project().blank.Load(); own != nil {
		return *own
	}
	// Without it, a new session begins in Work.
	values, _ := e.options.Store.Preferences(e.blankShelf())
	_ = json.Unmarshal([]byte(values[blankKey]), &kept)
	return kept
}

func (e *Engine) keepBlankMode(kept blankMode) error {
	encoded, err := json.Marshal(kept)
	if err != nil {
		return err
	}
	e.project().blank.Store(&kept)
	return e.options.Store.SetPreference(e.blankShelf(), blankKey, string(encoded))
}

// settleMode moves a mode that was chosen for a blank session into its log.
func (e *Engine) settleMode(log *session.Log) error {
	kept := e.blankMode()
	if kept.Session != log.ID() {
		return nil
	}
	if kept.Mode == event.ModePlan {
		if err := log.Append(event.ModeChanged{Mode: kept.Mode}); err != nil {
			return err
		}
	}
	e.project().blank.Store(&blankMode{})
	return e.options.Store.DeletePreference(e.blankShelf(), blankKey)
}

// RestoreMode is Mode for a window, whose blank session has the mode that the last one was left in, as it has its draft.
func (e *Engine) RestoreMode(id string) (SessionMode, error) {
	if err := e.inheritMode(id); err != nil {
		return SessionMode{}, err
	}
	return e.Mode(id)
}

func (e *Engine) inheritMode(id string) error {
	kept := e.blankMode()
	if kept.Session == id || e.isStored(id) {
		return nil
	}
	if e.isStored(kept.Session) {
		// A command has stored it before any run did. It may be in the trash by now, which is no reason to fail.
		_ = e.withLog(kept.Session, func(log *session.Log, _ bool) error { return e.settleMode(log) })
		kept.Mode = event.ModeWork
	}
	return e.keepBlankMode(blankMode{Session: id, Mode: kept.Mode})
}

func (e *Engine) isStored(id string) bool {
	_, err := e.options.Store.FindSession(id)
	return err == nil
}
