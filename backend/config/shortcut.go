package config

import (
	"errors"
	"regexp"
	"sync"
)

var shortcutForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[\w.-]+ *= *(((Mod|Ctrl|Alt|Shift|Meta) *\+ *)*(Key[A-Z]|Digit\d|F\d\d?|Numpad\w+|Arrow(Up|Down|Left|Right)|Page(Up|Down)|` +
		`Intl\w+|Bracket(Left|Right)|Comma|Period|Slash|Backslash|Backquote|Quote|Semicolon|Minus|Equal|` +
		`Enter|Tab|Space|Backspace|Delete|Insert|Home|End|Escape|Pause|ContextMenu|[A-Z\d]))?$`)
})

func checkShortcut(entry string) error {
	if !shortcutForm().MatchString(entry) {
		return errors.New("Write a shortcut as command=keys, with Mod, Ctrl, Alt, Shift or Meta before one key, such as file.save=Mod+Shift+KeyS.")
	}
	return nil
}
