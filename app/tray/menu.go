package tray

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"fyne.io/systray"

	"transom/app/bus"
	"transom/app/icon"
	"transom/app/phrases"
	"transom/app/presence"
)

const (
	mostLabelBytes = 90
	// Menus trim plain spaces.
	indent = "\u2003"
)

// row is an entry of the menu, which raises a window.
type row struct {
	label   string
	window  *window
	session string
}

// menu is what the tray shows. The hub's lock guards it.
type menu struct {
	windows  *hub
	rows     []row
	state    icon.State
	language phrases.Language
}

func (m *menu) draw(windows []*window, language phrases.Language) {
	rows, state := layOut(windows, language)
	if state != m.state {
		systray.SetIcon(iconFile(state))
	}
	systray.SetTooltip([]phrases.Phrase{phrases.Idle, phrases.Working, phrases.NeedsYou}[state].In(language))
	if !slices.Equal(rows, m.rows) || language != m.language {
		systray.ResetMenu()
		for _, each := range rows {
			add(each.label, func() { each.window.order(presence.Order{Kind: presence.OrderShow, Session: each.session}) })
		}
		systray.AddSeparator()
		add(phrases.Quit.In(language), m.windows.quitAll)
	}
	m.rows, m.state, m.language = rows, state, language
}

func layOut(windows []*window, language phrases.Language) (rows []row, state icon.State) {
	for _, each := range windows {
		rows = append(rows, row{label: nameAmong(windows, each, language), window: each})
		for _, run := range each.report.Runs {
			phrase, doing := phrases.RunWorking, icon.Working
			if run.NeedsYou {
				phrase, doing = phrases.RunNeedsYou, icon.NeedsYou
			}
			state = max(state, doing)
			rows = append(rows, row{indent + phrase.In(language, bus.Line(run.Title, mostLabelBytes)), each, run.Session})
		}
	}
	return rows, state
}

// nameAmong adds the parent folder where two projects have the same name.
func nameAmong(windows []*window, self *window, language phrases.Language) string {
	if self.report.Dir == "" {
		return phrases.NoFolder.In(language)
	}
	name := filepath.Base(self.report.Dir)
	if slices.ContainsFunc(windows, func(other *window) bool { return other != self && filepath.Base(other.report.Dir) == name }) {
		name += " — " + filepath.Base(filepath.Dir(self.report.Dir))
	}
	return bus.Line(name, mostLabelBytes)
}

func add(label string, clicked func()) {
	// These would mark the next letter as an access key.
	if mark := map[string]string{"linux": "_", "windows": "&"}[runtime.GOOS]; mark != "" {
		label = strings.ReplaceAll(label, mark, mark+mark)
	}
	clicks := systray.AddMenuItem(label, "").ClickedCh
	go func() {
		for range clicks {
			clicked()
		}
	}()
}
