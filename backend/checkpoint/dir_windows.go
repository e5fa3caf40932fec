package checkpoint

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"transom/backend/workspace"
)

const readFlags = os.O_RDONLY

// dir is an open folder.
type dir struct{ file *os.File }

func openDir(abs string) (dir, error) {
	file, err := os.Open(abs)
	return dir{file}, err
}

func (d dir) close() { _ = d.file.Close() }

// names returns all names, or more than most.
func (d dir) names(most int) ([]string, error) {
	names, err := d.file.Readdirnames(most + 1)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return names, err
}

func (d dir) stat(name string) (stat, error) { return lstat(filepath.Join(d.file.Name(), name)) }

// lstat is zero, with no error, where there is nothing.
func lstat(abs string) (stat, error) {
	info, err := os.Lstat(abs)
	if workspace.IsMissing(err) {
		return stat{}, nil
	}
	if err != nil {
		return stat{}, err
	}
	written := info.ModTime().UnixNano()
	found := stat{size: info.Size(), modified: written, changed: written, mode: uint16(info.Mode().Perm()), form: specialForm}
	switch info.Mode().Type() {
	case 0:
		found.form = fileForm
	case fs.ModeSymlink:
		found.form = linkForm
	case fs.ModeDir:
		found.form = folderForm
	}
	return found, nil
}

func (dir) stampsListings() bool { return false }

func birth(abs string) int64 {
	if info, err := os.Lstat(abs); err == nil {
		if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
			return data.CreationTime.Nanoseconds()
		}
	}
	return 0
}
