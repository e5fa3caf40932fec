package service

import (
	"time"

	"transom/app/bus"
	"transom/app/notifier"
	"transom/app/phrases"
	"transom/backend/config"
	"transom/backend/event"
)

const (
	longRun              = 10 * time.Second
	maxNotificationBytes = 200
)

// occasion is something to call the user back for, if its setting is on.
type occasion struct {
	headline phrases.Phrase
	detail   string
	wanted   func(*config.Values) bool
}

// notifyOf tells the tray of an event, and the user too if it is worth it and they are looking elsewhere.
func (p *openProject) notifyOf(e event.Event) {
	if p.app.desktop == nil {
		return
	}
	switch e.Data.(type) {
	case event.RunStarted, event.RunEnded, event.PermissionRequested, event.PermissionDecided, event.QuestionAsked, event.QuestionAnswered:
		defer p.app.tellTray()
	default:
		return
	}
	p.app.desktop.Withdraw(e.Session)
	root := p.engine.RootSession(e.Session)
	call := p.occasionOf(e, root != e.Session)
	if call == nil || p.app.focused.Load() && !p.app.frame.hidden.Load() {
		return
	}
	values, err := p.config.Resolve(config.Scope{Dir: p.workspace.Root(), Session: root})
	if err == nil && config.Notifications.In(values) && call.wanted(values) {
		p.app.notifyAbout(e.Session, root, call.headline, phrases.InProject, bus.Line(p.name(), maxNotificationBytes), bus.Line(call.detail, maxNotificationBytes))
	}
}

// notify shows a notification whose click raises the window, on a session if one is given.
func (a *App) notify(session string, headline, body phrases.Phrase, values ...any) {
	a.notifyAbout(session, session, headline, body, values...)
}

// notifyAbout replaces only the notification of the same topic, so that each sub-agent's question has its own.
func (a *App) notifyAbout(topic, session string, headline, body phrases.Phrase, values ...any) {
	language := a.Language()
	a.desktop.Notify(notifier.Note{
		Topic: topic, Title: headline.In(language), Body: body.In(language, values...),
		Action: phrases.Show.In(language), Clicked: func() { a.Show(session) },
	})
}

func (p *openProject) occasionOf(e event.Event, ofChild bool) *occasion {
	switch data := e.Data.(type) {
	case event.RunStarted:
		p.runStarts.Store(e.Session, e.Time)
	case event.PermissionRequested:
		return &occasion{phrases.NeedsPermission, data.Intent.Summary, config.NotifyNeedsYou.In}
	case event.QuestionAsked:
		return &occasion{phrases.HasQuestion, data.Message, config.NotifyNeedsYou.In}
	case event.RunEnded:
		stored, _ := p.runStarts.LoadAndDelete(e.Session)
		started, known := stored.(time.Time)
		switch {
		case !known || ofChild || data.Status == event.StatusCancelled:
		case data.Problem != nil && data.Status == event.StatusError:
			return &occasion{phrases.Stopped, data.Problem.Cause, config.NotifyFailed.In}
		case data.Problem != nil:
			return &occasion{phrases.NeedsYou, data.Problem.Cause, config.NotifyNeedsYou.In}
		case e.Time.Sub(started) >= longRun || p.app.frame.hidden.Load():
			return &occasion{phrases.Done, data.Text, config.NotifyDone.In}
		}
	}
	return nil
}
