package engine

import (
	"encoding/json"

	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/store"
)

const blankKey = "blank"

// blankMode is the mode of a session that has no event yet. It is kept beside the log, so that choosing one lists no session.
type blankMode struct {
	Session string
	session.Modes
}

func (e *Engine) blankShelf() store.Shelf {
	return store.Shelf{Kind: "mode", Owner: e.project().options.Workspace.Root()}
}

func (e *Engine) blankMode() (kept blankMode) {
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
	return e.options.Store.SetPreference(e.blankShelf(), blankKey, string(encoded))
}

// settleMode moves a mode that was chosen for a blank session into its log.
func (e *Engine) settleMode(log *session.Log) error {
	kept := e.blankMode()
	if kept.Session != log.ID() {
		return nil
	}
	if kept.Mode != event.ModeWork {
		if err := log.Append(event.ModeChanged{Mode: kept.Mode, Task: kept.Task}); err != nil {
			return err
		}
	}
	return e.options.Store.DeletePreference(e.blankShelf(), blankKey)
}

// RestoreMode is Mode for a window, whose blank session has the mode that the last one was left in, as it has its draft.
func (e *Engine) RestoreMode(id string) (SessionMode, error) {
	if kept := e.blankMode(); kept.Session != "" && kept.Session != id && !e.isStored(id) && !e.isStored(kept.Session) {
		kept.Session = id
		if err := e.keepBlankMode(kept); err != nil {
			return SessionMode{}, err
		}
	}
	return e.Mode(id)
}

func (e *Engine) isStored(id string) bool {
	_, err := e.options.Store.FindSession(id)
	return err == nil
}
