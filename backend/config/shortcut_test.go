package config

import "testing"

func TestAShortcutIsACommandAndOneKeyWithModifiers(t *testing.T) {
	for entry, fits := range map[string]bool{
		"file.save=Mod+Shift+KeyS": true, "file.save = ctrl + s": true, "view.git=F9": true, "window.quit=": true,
		"Mod+KeyS": false, "file.save=Mod+": false, "file.save=Ctrl+K Ctrl+S": false, "file.save=Hyper+KeyS": false,
	} {
		if err := checkShortcut(entry); (err == nil) != fits {
			t.Errorf("%q: got %v", entry, err)
		}
	}
}
