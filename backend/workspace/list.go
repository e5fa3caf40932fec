package workspace

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"transom/backend/ignore"
)

// Entry is a file or a folder in a listing. A link to a folder counts as a folder.
type Entry struct {
	Name    string `json:"name"`
	Path    string `json:"path"`
	IsDir   bool   `json:"isDir"`
	Ignored bool   `json:"ignored"`
	Symlink bool   `json:"symlink"`
}

// List returns a folder's entries, folders first and in natural order. Their
// paths go on from dir as given, so that a tree keeps its shape below a link.
func (w *Workspace) List(dir string) ([]Entry, error) {
	folder, err := w.Named(dir)
	if err != nil {
		return nil, err
	}
	entries, ignored, err := w.entries(folder)
	for i := range entries {
		entries[i].Path = path.Join(filepath.ToSlash(dir), entries[i].Name)
		entries[i].Ignored = entries[i].Ignored || ignored
	}
	return entries, err
}

// entries leaves Path empty, and judges the entries of an ignored folder as if it were not.
func (w *Workspace) entries(folder Path) (entries []Entry, folderIgnored bool, err error) {
	if err := folder.CheckFolder(); err != nil {
		return nil, false, err
	}
	found, err := os.ReadDir(folder.Abs)
	if err != nil {
		return nil, false, folder.Explain(err)
	}
	rules, folderIgnored := ignore.For(w.root, folder.Abs)
	entries = make([]Entry, 0, len(found))
	for _, item := range found {
		if IsHidden(item.Name()) {
			continue
		}
		abs := filepath.Join(folder.Abs, item.Name())
		entry := Entry{Name: item.Name(), IsDir: item.IsDir(), Ignored: rules.Ignores(abs, item.IsDir()), Symlink: item.Type()&fs.ModeSymlink != 0}
		if entry.Symlink {
			info, err := os.Stat(abs)
			entry.IsDir = err == nil && info.IsDir()
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, compareEntries)
	return entries, folderIgnored, nil
}

func compareEntries(a, b Entry) int {
	switch {
	case a.IsDir == b.IsDir:
		return cmp.Or(compareNatural(a.Name, b.Name), strings.Compare(a.Name, b.Name))
	case a.IsDir:
		return -1
	}
	return 1
}

// compareNatural ignores letter case and compares numbers by value, so that a2 comes before A10.
func compareNatural(a, b string) int {
	for a != "" && b != "" {
		var order int
		if sizeA, sizeB := countDigits(a), countDigits(b); sizeA > 0 && sizeB > 0 {
			numberA, numberB := strings.TrimLeft(a[:sizeA], "0"), strings.TrimLeft(b[:sizeB], "0")
			order = cmp.Or(len(numberA)-len(numberB), strings.Compare(numberA, numberB))
			a, b = a[sizeA:], b[sizeB:]
		} else {
			charA, sizeA := utf8.DecodeRuneInString(a)
			charB, sizeB := utf8.DecodeRuneInString(b)
			order = cmp.Compare(unicode.ToLower(charA), unicode.ToLower(charB))
			a, b = a[sizeA:], b[sizeB:]
		}
		if order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}

func countDigits(text string) int {
	count := 0
	for count < len(text) && '0' <= text[count] && text[count] <= '9' {
		count++
	}
	return count
}
