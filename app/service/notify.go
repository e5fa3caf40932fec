package service

import (
	"strings"
	"time"

	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/textfile"
)

const (
	longRun              = 10 * time.Second
	maxNotificationBytes = 200
)

// notifyOf calls the user back, if an event is worth it and they are looking elsewhere.
func (p *openProject) notifyOf(e event.Event) {
	headline, detail := p.notification(e)
	if headline == "" || p.app.desktop == nil || p.app.focused.Load() {
		return
	}
	values, err := p.config.Resolve(config.Scope{Dir: p.workspace.Root(), Session: e.Session})
	if err == nil && config.Notifications.In(values) {
		detail = textfile.Cut(strings.Join(strings.Fields(detail), " "), maxNotificationBytes)
		p.app.desktop.Notify(headline, "In "+p.name()+": "+detail)
	}
}

func (p *openProject) notification(e event.Event) (headline, detail string) {
	switch data := e.Data.(type) {
	case event.RunStarted:
		p.runStarts.Store(e.Session, e.Time)
	case event.PermissionRequested:
		return "Transom needs your permission", data.Intent.Summary
	case event.QuestionAsked:
		return "Transom has a question", data.Message
	case event.RunEnded:
		stored, _ := p.runStarts.LoadAndDelete(e.Session)
		started, known := stored.(time.Time)
		switch {
		case !known || data.Status == event.StatusCancelled:
		case data.Problem != nil:
			return "Transom has stopped", data.Problem.Cause
		case e.Time.Sub(started) >= longRun:
			return "Transom is done", data.Text
		}
	}
	return "", ""
}
