package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"transom/backend/agent"
	"transom/backend/config"
	"transom/backend/event"
	"transom/backend/session"
	"transom/backend/tongue"
)

// maxLanguageFaults lets a run go on that the guard misjudges, or whose model can't do better.
const maxLanguageFaults = 2

// audiences are the languages that hold in a session.
type audiences struct {
	user, models tongue.Language
	// chosen is set if the user's language is a setting, and not a guess from their words.
	chosen bool
	words  string
}

func (e *Engine) audiences(values *config.Values, state session.State) (a audiences) {
	a.models, _ = tongue.Named(config.ModelLanguage.In(values))
	if name := config.UserLanguage.In(values); name != config.Auto {
		a.user, _ = tongue.Named(name)
	}
	a.chosen, a.words = a.user.Known(), state.UserWords
	if state.Role != nil {
		a.words = ""
		if root := e.runningLog(state.Role.Root); root != nil {
			a.words = root.State().UserWords
		}
	}
	return a
}

func (a audiences) ofUser() (language tongue.Language, name string) {
	if a.chosen {
		return a.user, a.user.String()
	}
	return tongue.Of(a.words), "the language that the user writes in"
}

// runningLog returns nil unless the session is running in this process.
func (e *Engine) runningLog(id string) *session.Log {
	if active := e.running(id); active != nil {
		return active.log
	}
	return nil
}

// comparison is kept because each step would make the same one again.
type comparison struct {
	audiences
	alike bool
}

var lastComparison atomic.Pointer[comparison]

// alike reports whether the user's language is that of the models.
func (a audiences) alike() bool {
	last := lastComparison.Load()
	if last == nil || last.audiences != a {
		last = &comparison{a, a.user == a.models || !a.chosen && a.models.Matches(a.words)}
		lastComparison.Store(last)
	}
	return last.alike
}

// languageSection is empty for a user who writes in the models' language.
func (w *world) languageSection(values *config.Values, state session.State) event.Section {
	section, a := event.Section{Name: "language"}, w.engine.audiences(values, state)
	var lines []string
	if a.chosen {
		lines = append(lines, fmt.Sprintf("Write for the user in %s, whatever language they write in.", a.user))
	}
	if config.LanguageGuard.In(values) && !a.alike() {
		lines = append(lines, fmt.Sprintf("Write for models in %s: messages to sub-agents, rules, components.", a.models))
	}
	section.Text = strings.Join(lines, "\n")
	return section
}

// languageGuard sends a last reply back only if the user has chosen a language. A guess earns just a notice, since they may have asked for a translation.
func (e *Engine) languageGuard(active *run) agent.Overseer {
	sentBack := false
	return func(_ context.Context, _ *agent.Agent, lastWords string) (bool, error) {
		state := active.log.State()
		values, err := e.settings(active.log.ID())
		if err != nil || state.Role != nil || !config.LanguageGuard.In(values) {
			return true, err
		}
		a := e.audiences(values, state)
		language, name := a.ofUser()
		switch {
		case language.Suits(lastWords):
			return true, nil
		case !a.chosen || sentBack:
			return true, active.log.Append(event.ModelNoticed{Kind: event.NoticeLanguage, Text: "This reply seems not to be in your language."})
		}
		sentBack = true
		return false, active.log.Append(event.Nudged{Text: fmt.Sprintf("Your reply is not in %[1]s. Write it again in %[1]s, and call no tool.", name)})
	}
}

// checkLanguage is for a tool's Prepare. Its error tells the model which of the texts, named by field, to write again.
func (e *Engine) checkLanguage(id string, forUser, forModels map[string]string) error {
	log := e.runningLog(id)
	values, err := e.settings(id)
	if err != nil || log == nil || !config.LanguageGuard.In(values) {
		return err
	}
	state := log.State()
	a := e.audiences(values, state)
	ofUser, name := a.ofUser()
	faults := slices.Concat(unsuited(forUser, ofUser, "the user", name), unsuited(forModels, a.models, "models", a.models.String()))
	if len(faults) == 0 {
		return nil
	}
	if state.LanguageFaults >= maxLanguageFaults {
		return log.Append(event.ModelNoticed{Kind: event.NoticeLanguage, Text: "A text still seems to be in the wrong language, and was let through."})
	}
	if err := log.Append(event.ModelNoticed{Kind: event.NoticeLanguage, Text: "A text was in the wrong language, and went back to the model."}); err != nil {
		return err
	}
	return fmt.Errorf("%s. Nothing was done; make the call again with that translated", strings.Join(faults, "; "))
}

func unsuited(texts map[string]string, language tongue.Language, readers, name string) (faults []string) {
	for _, field := range slices.Sorted(maps.Keys(texts)) {
		if !language.Suits(texts[field]) {
			faults = append(faults, fmt.Sprintf("%s is for %s, so it must be in %s", field, readers, name))
		}
	}
	return faults
}
