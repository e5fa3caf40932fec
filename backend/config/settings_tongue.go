package config

import (
	"strings"

	"transom/backend/tongue"
)

// The settings of the language guard.
var (
	LanguageGuard = boolean(Definition{
		Key: "agent.languageGuard", Group: "Agent", Title: "Language guard", Default: "true",
		Description: "Check that what the agent writes for you is in your language, and what it writes for models is in theirs.",
	})
	UserLanguage = text(KindText, Definition{
		Key: "agent.userLanguage", Group: "Agent", Title: "Language for you", Default: Auto,
		Description: "The language of replies and plans, as a name or a code: German, de. With auto it is the one that you write in.",
	}, func(name string) (string, error) {
		if strings.EqualFold(name, Auto) {
			return Auto, nil
		}
		return languageName(name)
	})
	ModelLanguage = text(KindText, Definition{
		Key: "agent.modelLanguage", Group: "Agent", Title: "Language for models", Default: "English", Advanced: true,
		Description: "The language of rules, components and messages to sub-agents.",
	}, languageName)
)

func languageName(name string) (string, error) {
	language, err := tongue.Named(name)
	return language.String(), err
}
