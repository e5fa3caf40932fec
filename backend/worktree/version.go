package worktree

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"transom/backend/diff"
	"transom/backend/event"
	"transom/backend/textfile"
	"transom/backend/workspace"
)

const (
	noMode = "000000"
	// maxFileBytes is the size of the largest file that is merged.
	maxFileBytes = 100 << 20
)

type form int

const (
	absent form = iota
	regular
	link
	folder
	// blocked is a path below a file or a link.
	blocked
	// unusable is a file that is too large, special or can't be read.
	unusable
)

// version is what one side has at a path. Data is a file's bytes or a link's target.
type version struct {
	form       form
	data       []byte
	executable bool
}

func (v version) sameContent(other version) bool {
	return v.form == other.form && v.form != unusable && bytes.Equal(v.data, other.data)
}

func (v version) same(other version) bool {
	return v.sameContent(other) && v.executable == other.executable
}

// look follows no link below top.
func look(top, name string) version {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(top, dir)); err == nil && !info.IsDir() {
			return version{form: blocked}
		}
	}
	abs := filepath.Join(top, name)
	info, err := os.Lstat(abs)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return version{}
	case err != nil:
	case info.IsDir():
		return version{form: folder}
	case info.Mode()&fs.ModeSymlink != 0:
		if target, err := os.Readlink(abs); err == nil {
			return version{form: link, data: []byte(target)}
		}
	case info.Mode().IsRegular() && info.Size() <= maxFileBytes:
		if data, err := os.ReadFile(abs); err == nil {
			return version{form: regular, data: data, executable: info.Mode()&0o100 != 0}
		}
	}
	return version{form: unusable}
}

// text decodes a file. What is absent is an empty text.
func (v version) text() (file textfile.File, isText bool) {
	if v.form != regular || len(v.data) > workspace.MaxFileSize {
		return textfile.New(""), v.form == absent
	}
	file, err := textfile.Decode(v.data)
	return file, err == nil
}

func between(path string, before, after version) event.Diff {
	change := event.Diff{Path: path}
	old, wasText := before.text()
	if updated, isText := after.text(); wasText && isText {
		change = diff.Between(path, old.Text, updated.Text)
	}
	change.Created, change.Deleted = before.form == absent && after.form != absent, before.form != absent && after.form == absent
	return change
}

// write puts a version at a path. A file keeps its other permissions.
func (v version) write(top, name string) error {
	abs := filepath.Join(top, name)
	info, err := os.Lstat(abs)
	if err == nil && (v.form != regular || !info.Mode().IsRegular()) {
		if err := os.Remove(abs); err != nil {
			return err
		}
	}
	switch v.form {
	case link:
		return errors.Join(os.MkdirAll(filepath.Dir(abs), 0o777), os.Symlink(string(v.data), abs))
	case regular:
		if err := workspace.WriteAtomic(abs, v.data, 0o666); err != nil {
			return err
		}
		v.setMode(abs)
	}
	return nil
}

func (v version) setMode(abs string) {
	info, err := os.Stat(abs)
	if err != nil || info.Mode()&0o100 != 0 == v.executable {
		return
	}
	mode := info.Mode() &^ 0o111
	if v.executable {
		mode |= mode & 0o444 >> 2
	}
	_ = os.Chmod(abs, mode) // some file systems have no modes
}
