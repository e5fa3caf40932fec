package service

import (
	"cmp"
	"slices"

	"transom/app/ipc"
	"transom/app/phrases"
	"transom/app/presence"
	"transom/backend/config"
	"transom/backend/store"
)

// Join lets the window meet the other windows and the tray. Call it before Launch.
func (a *App) Join(place ipc.Place) {
	a.claims.place = &place
	go presence.Client{Place: place, Report: a.trayReport, Changed: a.trayNews, Obey: a.obeyTray}.Run(a.ctx)
}

// Language is that of the texts which the system shows.
func (a *App) Language() phrases.Language {
	return phrases.Choose(windowSetting(a, config.Language.In), a.config.Getenv)
}

// windowSetting reads a setting that holds for the window as a whole. It is zero if the settings can't be read, of which the page tells.
func windowSetting[Value any](a *App, read func(*config.Values) Value) (value Value) {
	settings, scope := (&Settings{a}).scope("")
	if values, err := settings.Resolve(scope); err == nil {
		value = read(values)
	}
	return value
}

// tellTray never blocks. It waits for the page, so that the tray's start takes nothing from the window's.
func (a *App) tellTray() {
	if !a.frame.pageSeen.Load() {
		return
	}
	select {
	case a.trayNews <- struct{}{}:
	default:
	}
}

func (a *App) trayReport() (report presence.Report, wanted bool) {
	report = presence.Report{Dir: a.Dir(), Language: a.Language()}
	if project := a.project.Load(); project != nil {
		for id := range project.runStarts.Range {
			info, err := a.store.FindSession(id.(string))
			if err == nil && (info.State == store.StateRunning || info.State == store.StateNeedsYou) {
				report.Runs = append(report.Runs, presence.Run{Session: info.ID, Title: info.Title, NeedsYou: info.State == store.StateNeedsYou})
			}
		}
	}
	slices.SortFunc(report.Runs, func(a, b presence.Run) int {
		return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Session, b.Session))
	})
	return report, windowSetting(a, config.Tray.In)
}

func (a *App) obeyTray(order presence.Order) {
	switch order.Kind {
	case presence.OrderStatus:
		a.setTrayVisible(order.Visible)
	case presence.OrderShow:
		a.Show(order.Session)
	case presence.OrderQuit:
		a.askToQuit()
	}
}
