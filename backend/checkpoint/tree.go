package checkpoint

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"path/filepath"
	"time"
)

// project is the path of the project's own folder.
const project = "."

// form is Kind in a byte, with one more value for what is never opened.
type form uint8

const (
	noForm form = iota
	fileForm
	linkForm
	folderForm
	specialForm
)

// stat is what the system tells of a path without opening it. It is zero where there is nothing.
type stat struct {
	size, modified, changed int64
	inode                   uint64
	mode                    uint16
	form                    form
}

// settledBy reports whether any write from the given time on is sure to give another stat.
func (s stat) settledBy(now time.Time) bool { return earlier(s.changed, now.UnixNano()) }

// earlier allows for the tick of a file system's clock, which is up to two seconds where it keeps no fractions.
func earlier(stamp, moment int64) bool {
	tick := 50 * time.Millisecond
	if stamp%int64(time.Second) == 0 {
		tick += 2 * time.Second
	}
	return stamp+int64(tick) < moment
}

// entry is a name in a folder, as the last scan found it.
type entry struct {
	name    string
	stat    stat
	omitted reason
	// ignored is the verdict of the ignore rules, which a file tool or git's index may overrule.
	ignored bool
	// settled says that the content is the same for as long as the stat is.
	settled bool
	hash    [sha256.Size]byte
	// copy is the content's row in the baseline, or 0.
	copy int64
	// folder is nil unless this is a folder whose entries are known.
	folder *folder
}

func (e *entry) covered() bool { return e.stat.form != noForm && e.omitted == none }

func (e *entry) state() State {
	switch e.stat.form {
	case fileForm:
		return State{Kind: File, Blob: hex.EncodeToString(e.hash[:]), Mode: fs.FileMode(e.stat.mode)}
	case linkForm:
		return State{Kind: Link, Blob: hex.EncodeToString(e.hash[:])}
	case folderForm:
		return State{Kind: Folder, Mode: fs.FileMode(e.stat.mode)}
	}
	return State{}
}

// folder has every name in a folder, covered or not. Only a name that it lacks can be created.
type folder struct {
	entries []entry // by name
	// listed is the folder's stat for as long as entries has all its names, or zero.
	listed stat
	// rules is the sum of the ignore rules that judged the entries.
	rules uint64
}

// each visits the folder and all the known ones below it.
func (f *folder) each(path string, visit func(path string, f *folder)) {
	if f == nil {
		return
	}
	visit(path, f)
	for i := range f.entries {
		if e := &f.entries[i]; e.folder != nil {
			e.folder.each(join(path, e.name), visit)
		}
	}
}

// join names an entry of a folder as Change.Path does.
func join(folder, name string) string {
	switch {
	case folder == project:
		return name
	case filepath.IsAbs(folder):
		return filepath.Join(folder, name)
	}
	return folder + "/" + name
}

// parent returns the folder that holds path, or false at the top.
func parent(path string) (string, bool) {
	above := filepath.Dir(path)
	if !filepath.IsAbs(path) {
		above = filepath.ToSlash(above)
	}
	return above, above != path && above != project
}

func absolute(root, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(root, path)
}

// relative names abs as Change.Path does.
func relative(root, abs string) string {
	if path, err := filepath.Rel(root, abs); err == nil && filepath.IsLocal(path) {
		return filepath.ToSlash(path)
	}
	return abs
}
