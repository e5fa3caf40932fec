package workspace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// DirectoryView lists the root and each open folder, given by its Path.Name,
// under a heading of its own. It leaves out ignored entries, and holds no sizes
// or times, so that it changes only when a name does.
func (w *Workspace) DirectoryView(openDirs []string, maxEntriesPerDir int) string {
	dirs := slices.DeleteFunc(slices.Clone(openDirs), func(dir string) bool { return dir == "." })
	slices.Sort(dirs)
	var lines []string
	for _, dir := range slices.Insert(slices.Compact(dirs), 0, ".") {
		lines = append(lines, QuoteName(strings.TrimSuffix(dir, "/"))+"/")
		for _, line := range w.viewOf(dir, max(maxEntriesPerDir, 1)) {
			lines = append(lines, "  "+line)
		}
	}
	return strings.Join(lines, "\n")
}

func (w *Workspace) viewOf(dir string, limit int) []string {
	folder, err := w.Resolve(dir)
	// A link that has taken the folder's place may lead where the user never agreed to.
	if err != nil || folder.Name != dir || folder.CheckFolder() != nil {
		return []string{"(no longer there)"}
	}
	entries, _, err := w.entries(folder)
	if err != nil {
		return []string{"(cannot be read)"}
	}
	entries = slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Ignored })
	if len(entries) == 0 {
		return []string{"(empty)"}
	}
	var lines []string
	for _, entry := range entries[:min(limit, len(entries))] {
		lines = append(lines, entry.Label())
	}
	if len(entries) > limit {
		lines = append(lines, fmt.Sprintf("… %d more", len(entries)-limit))
	}
	return lines
}

// Label is the entry's name for a listing in plain text, with a slash after a folder.
func (e Entry) Label() string {
	if e.IsDir {
		return QuoteName(e.Name) + "/"
	}
	return QuoteName(e.Name)
}

// QuoteName quotes a name that could pass for something else in a listing.
func QuoteName(name string) string {
	isOdd := func(char rune) bool {
		return !unicode.IsPrint(char) || char == utf8.RuneError || strings.ContainsRune(`"<>…`, char)
	}
	if strings.ContainsFunc(name, isOdd) || name != strings.TrimSpace(name) {
		return strconv.Quote(name)
	}
	return name
}
