package workspace

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// SwapInFile atomically puts a file with exactly these permissions in the place of a file, a link or nothing.
// It keeps an old file's owner. It is for content that is stored elsewhere too, so it does not wait for the disk.
func SwapInFile(abs string, data []byte, permissions fs.FileMode) error {
	return swapIn(abs, func(name string) error {
		temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		_, err = temp.Write(data)
		if old, _ := os.Lstat(abs); old != nil && old.Mode().IsRegular() {
			keepOwner(temp, old)
			permissions |= old.Mode() & keptModes &^ fs.ModePerm
		}
		_ = temp.Chmod(permissions) // which file systems without modes refuse
		return errors.Join(err, temp.Close())
	})
}

// SwapInLink is SwapInFile for a symbolic link.
func SwapInLink(abs, target string) error {
	return swapIn(abs, func(name string) error { return os.Symlink(target, name) })
}

// RemoveTemps deletes the unfinished writes in a folder that were last touched before a time.
func RemoveTemps(dir string, before time.Time) {
	entries, _ := os.ReadDir(dir) // what stays is hidden, and does no harm
	for _, entry := range entries {
		if name := entry.Name(); name != ".git" && IsHidden(name) {
			if info, err := entry.Info(); err == nil && info.ModTime().Before(before) {
				os.Remove(filepath.Join(dir, name))
			}
		}
	}
}

func swapIn(abs string, create func(name string) error) error {
	name := filepath.Join(filepath.Dir(abs), tempPrefix+rand.Text()+tempSuffix)
	err := create(name)
	if err == nil {
		err = os.Rename(name, abs)
	}
	if err != nil {
		os.Remove(name)
	}
	return err
}
