package ignore

import (
	"io/fs"
	"slices"
)

// Dependencies is the folder that the user's searches leave out even where no rule names it.
const Dependencies = "node_modules"

// HasRules reports whether a folder with these entries can have rules of its own. If not, Enter can be spared.
func HasRules(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gitignore" || entry.Name() == ".git" })
}
