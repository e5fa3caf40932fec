// Package phrases translates the few texts that the system shows for Transom: the tray, notifications and native dialogs.
package phrases

import (
	"fmt"
	"strings"
)

// Language is a value of ui.language other than "system".
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh-CN"
	Russian Language = "ru"
)

// Phrase is a text in every language, as a format for fmt.
type Phrase struct{ english, chinese, russian string }

// In returns the phrase in a language, with its values filled in.
func (p Phrase) In(language Language, values ...any) string {
	format := p.english
	switch language {
	case Chinese:
		format = p.chinese
	case Russian:
		format = p.russian
	}
	return fmt.Sprintf(format, values...)
}

// Choose returns the language that ui.language stands for. For "system" it reads the locale's variables in gettext's order.
func Choose(setting string, getenv func(string) string) Language {
	wanted := append([]string{setting}, strings.Split(getenv("LANGUAGE"), ":")...)
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if locale := getenv(name); locale != "" {
			wanted = append(wanted, locale)
			break
		}
	}
	for _, tag := range wanted {
		if end := strings.IndexAny(tag, "-_.@"); end >= 0 {
			tag = tag[:end]
		}
		if language, known := map[string]Language{"en": English, "zh": Chinese, "ru": Russian}[strings.ToLower(tag)]; known {
			return language
		}
	}
	return English
}
