package prompt

import (
	"embed"
	"strings"

	"transom/backend/event"
)

// Each file is named PRIORITY-NAME.md, so the folder's order is the prefix's order.
//
//go:embed modules/*.md
var moduleFiles embed.FS

// Modules returns the system prompt that a new epoch freezes.
func Modules() []event.Module {
	files, _ := moduleFiles.ReadDir("modules") // embedded, so reading can't fail
	modules := make([]event.Module, len(files))
	for i, file := range files {
		text, _ := moduleFiles.ReadFile("modules/" + file.Name())
		_, name, _ := strings.Cut(strings.TrimSuffix(file.Name(), ".md"), "-")
		modules[i] = event.Module{Name: name, Text: strings.TrimSpace(string(text))}
	}
	return modules
}
