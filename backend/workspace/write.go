package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	tempPrefix = ".transom-"
	tempSuffix = ".tmp"
	keptModes  = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky
)

// ErrChangedOnDisk says that a file is no longer the version on which a write was based.
var ErrChangedOnDisk = errors.New("changed on disk")

// CheckWritable refuses a read-only file, which a rename over it would not notice.
func (p Path) CheckWritable() error {
	if info, err := os.Stat(p.Abs); err == nil && (info.Mode()&0o222 == 0 || !mayWrite(p.Abs)) {
		return explained{p.Name + " is read-only; make it writable first if it is meant to change", fs.ErrPermission}
	}
	return nil
}

// CheckVersion fails with ErrChangedOnDisk unless the file has that version, or is missing and version is "".
func (p Path) CheckVersion(version string) error {
	data, err := p.Read()
	switch {
	case err == nil && Version(data) == version, errors.Is(err, fs.ErrNotExist) && version == "":
		return nil
	case err == nil, errors.Is(err, fs.ErrNotExist), errors.Is(err, ErrTooLarge):
		return fmt.Errorf("%s %w", p.Name, ErrChangedOnDisk)
	}
	return err
}

// Replace writes a file atomically, provided that it passes CheckVersion.
func (w *Workspace) Replace(file Path, version string, data []byte) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	if err := file.CheckVersion(version); err != nil {
		return err
	}
	return file.write(data)
}

func (p Path) write(data []byte) error {
	if err := p.CheckWritable(); err != nil {
		return err
	}
	if err := WriteAtomic(p.Abs, data, 0o666); err != nil {
		return fmt.Errorf("the write failed and changed nothing: %w", p.Explain(err))
	}
	return nil
}

// WriteAtomic leaves the old bytes or the new at abs, never a part. It writes
// through symbolic links, keeps an existing file's mode and owner, and makes
// missing folders. The umask applies to newFileMode.
func WriteAtomic(abs string, data []byte, newFileMode fs.FileMode) error {
	abs, err := realPath("", abs)
	if err != nil {
		return err
	}
	old, err := os.Stat(abs)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(abs), 0o777)
	case err == nil && !old.Mode().IsRegular():
		err = errors.New("only a regular file can be written")
	case err == nil:
		newFileMode = 0o600 // private until it has the old file's owner and mode
	}
	if err != nil {
		return err
	}
	name := filepath.Join(filepath.Dir(abs), tempPrefix+rand.Text()+tempSuffix)
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(temp, data, old), temp.Close()); err == nil {
		err = os.Rename(name, abs)
	}
	if err != nil {
		os.Remove(name)
	}
	return err
}

func fill(temp *os.File, data []byte, old fs.FileInfo) error {
	if _, err := temp.Write(data); err != nil {
		return err
	}
	if old != nil {
		keepOwner(temp, old)
		// File systems without modes, such as FAT, refuse this and lose nothing by it.
		_ = temp.Chmod(old.Mode() & keptModes)
	}
	return temp.Sync()
}

// IsHidden reports whether an entry is left out of every listing: git's folder, or a write in progress.
func IsHidden(name string) bool {
	return name == ".git" || strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix)
}
